// What GNUstep's runtime interface has beyond Apple's. <objc/runtime.h> includes it.
#ifndef OBJC_GNUSTEP_H
#define OBJC_GNUSTEP_H
#pragma GCC system_header

#include "slot.h"
#include <objc/runtime.h>

struct objc_super;

// MARK: Looking up methods

/// The code that a message would run. For nil, code that returns zero.
OBJC_EXPORT IMP objc_msg_lookup(id receiver, SEL selector);
/// The same, but `objc_proxy_lookup` may replace the receiver.
OBJC_EXPORT IMP objc_msg_lookup2(id *receiver, SEL selector);
/// The same for a message to `super`.
OBJC_EXPORT IMP objc_msg_lookup_super(struct objc_super *super, SEL selector);

/// The class's method, or NULL. It may be kept while `objc_method_cache_version` equals `*version`.
OBJC_EXPORT struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *version);
/// As `objc_msg_lookup2`. A `*version` of 0 means that the slot serves this one message.
OBJC_EXPORT struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector,
                                                        uint64_t *version);

/// Older forms of those calls. Their slot is valid until the thread's next lookup.
OBJC_EXPORT struct objc_slot *objc_get_slot(Class cls, SEL selector);
OBJC_EXPORT struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector, id sender);
OBJC_EXPORT struct objc_slot *objc_slot_lookup_super(struct objc_super *super, SEL selector);

/// Sees that the object's class, or the class itself, has had `+initialize`.
OBJC_EXPORT void objc_send_initialize(id object);

// MARK: Typed selectors
// A selector may carry its method's type encoding. Messages find methods by name alone.

OBJC_EXPORT SEL sel_registerTypedName_np(const char *name, const char *types);
/// The selector's types, or NULL.
OBJC_EXPORT const char *sel_getType_np(SEL selector);
/// These two store up to `count` of a name's distinct typings, and return how many it has.
OBJC_EXPORT unsigned sel_copyTypes_np(const char *name, const char **types, unsigned count);
OBJC_EXPORT unsigned sel_copyTypedSelectors_np(const char *name, SEL *results, unsigned count);
OBJC_EXPORT SEL method_getTypedSelector_np(Method method);
/// The same as `method_getNumberOfArguments`.
OBJC_EXPORT unsigned method_get_number_of_arguments(Method method);

// MARK: Classes and objects

/// Gives the class a further name. NO if that already means another class.
OBJC_EXPORT BOOL class_registerAlias_np(Class cls, const char *alias);
/// The class that has this further name, or Nil.
OBJC_EXPORT Class alias_getClass(const char *alias);

/// A pointer with any of these bits set is a small object: they choose its class.
#define OBJC_SMALL_OBJECT_MASK 7
#define OBJC_SMALL_OBJECT_SHIFT 3
/// Makes `cls` the class of pointers whose low bits are `tag`. NO if that has one already.
OBJC_EXPORT BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag);

/// `class_addMethod` and `class_replaceMethod` for one object, whose class appears unchanged.
OBJC_EXPORT BOOL object_addMethod_np(id object, SEL name, IMP imp, const char *types);
OBJC_EXPORT IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char *types);
/// A new object of the same class, with zeroed ivars, that inherits `object`'s own methods and its
/// associated objects, and keeps `object` alive.
OBJC_EXPORT id object_clone_np(id object) OBJC_RETURNS_RETAINED;
/// The object that this one was cloned from, or nil.
OBJC_EXPORT id object_getPrototype_np(id object);

/// Makes blocks instances of subclasses of `root`. NO if that has been done.
OBJC_EXPORT BOOL objc_create_block_classes_as_subclasses_of(Class root);
/// The encoding of the method that `imp_implementationWithBlock` makes of a block, to be freed;
/// NULL unless the block's first argument is an object.
OBJC_EXPORT char *block_copyIMPTypeEncoding_np(id block);

/// With 0, `catch (Class *)` in C++ is asked to match by static type; this runtime always matches
/// by the object's class. Returns the previous value.
OBJC_EXPORT int objc_set_apple_compatible_objcxx_exceptions(int value);

#endif
