// What compiled code calls. Bindings for other languages may call it too.
#ifndef _OBJC_ABI_H
#define _OBJC_ABI_H
#pragma GCC system_header

#include <objc/message.h>
#include <objc/runtime.h>

// MARK: Shortcuts
// Each acts as the message does, but sends nothing while the class keeps NSObject's own method.
// Each returns nil or NO for a nil receiver.

/// `[cls alloc]`.
OBJC_EXPORT id _Nullable objc_alloc(Class _Nullable cls);
/// `[cls allocWithZone:nil]`.
OBJC_EXPORT id _Nullable objc_allocWithZone(Class _Nullable cls);
/// `[[cls alloc] init]`.
OBJC_EXPORT id _Nullable objc_alloc_init(Class _Nullable cls);
/// `[cls new]`.
OBJC_EXPORT id _Nullable objc_opt_new(Class _Nullable cls);
/// `[obj self]`.
OBJC_EXPORT id _Nullable objc_opt_self(id _Nullable obj);
/// `[obj class]`.
OBJC_EXPORT Class _Nullable objc_opt_class(id _Nullable obj);
/// `[obj isKindOfClass:cls]`.
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id _Nullable obj, Class _Nullable cls);
/// `[obj respondsToSelector:sel]`.
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id _Nullable obj, SEL _Nullable sel);
/// `[obj retain]`.
OBJC_EXPORT id _Nullable objc_retain(id _Nullable obj);
/// `[obj release]`.
OBJC_EXPORT void objc_release(id _Nullable obj);
/// `[obj autorelease]`.
OBJC_EXPORT id _Nullable objc_autorelease(id _Nullable obj);

// MARK: Strong references and pools

/// Retains, then autoreleases.
OBJC_EXPORT id _Nullable objc_retainAutorelease(id _Nullable obj);
/// Copies a block to the heap, or retains one that is there.
OBJC_EXPORT id _Nullable objc_retainBlock(id _Nullable block);
/// Retains `obj`, stores it, and releases what was there.
OBJC_EXPORT void objc_storeStrong(id _Nullable *_Nonnull location, id _Nullable obj);
/// Starts an autorelease pool on this thread, and returns its token.
OBJC_EXPORT void *_Nonnull objc_autoreleasePoolPush(void);
/// Ends that pool and those inside it. The token of a pool that has ended is fatal.
OBJC_EXPORT void objc_autoreleasePoolPop(void *_Nonnull context);

// MARK: Returned objects
// When a function ends in one of the first two and its caller at once calls one of the others, the
// reference passes between them without entering the pool.

/// Autoreleases an object that is being returned.
OBJC_EXPORT id _Nullable objc_autoreleaseReturnValue(id _Nullable obj);
/// Retains and autoreleases an object that is being returned.
OBJC_EXPORT id _Nullable objc_retainAutoreleaseReturnValue(id _Nullable obj);
/// Retains an object that was just returned.
OBJC_EXPORT id _Nullable objc_retainAutoreleasedReturnValue(id _Nullable obj);
/// The same, under the name that Apple's compiler uses.
OBJC_EXPORT id _Nullable objc_claimAutoreleasedReturnValue(id _Nullable obj);
/// Accepts an object that was just returned, without keeping it alive.
OBJC_EXPORT id _Nullable objc_unsafeClaimAutoreleasedReturnValue(id _Nullable obj);

// MARK: Weak references

/// `objc_storeWeak` into a variable that holds nothing yet.
OBJC_EXPORT id _Nullable objc_initWeak(id _Nullable *_Nonnull location, id _Nullable val);
/// `objc_loadWeak`, but the caller releases the result.
OBJC_EXPORT id _Nullable objc_loadWeakRetained(id _Nullable *_Nonnull location);
/// Starts the weak variable `to` with the value of `from`.
OBJC_EXPORT void objc_copyWeak(id _Nullable *_Nonnull to, id _Nullable *_Nonnull from);
/// The same, and leaves nil in `from`.
OBJC_EXPORT void objc_moveWeak(id _Nullable *_Nonnull to, id _Nullable *_Nonnull from);
/// Ends a weak variable's life.
OBJC_EXPORT void objc_destroyWeak(id _Nullable *_Nonnull location);

// MARK: Synthesized accessors
// `offset` is the ivar's distance from the start of `self`.

/// Reads an object; if `atomic`, it comes back retained and autoreleased.
OBJC_EXPORT id _Nullable objc_getProperty(id _Nullable self, SEL _Nonnull _cmd, ptrdiff_t offset,
                                          BOOL atomic);
/// Stores an object: retained if `shouldCopy` is 0, a mutable copy if it is 2, otherwise a copy.
OBJC_EXPORT void objc_setProperty(id _Nullable self, SEL _Nonnull _cmd, ptrdiff_t offset,
                                  id _Nullable newValue, BOOL atomic, signed char shouldCopy);
/// The four usual cases of `objc_setProperty`.
OBJC_EXPORT void objc_setProperty_atomic(id _Nullable self, SEL _Nonnull _cmd,
                                         id _Nullable newValue, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic(id _Nullable self, SEL _Nonnull _cmd,
                                            id _Nullable newValue, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_atomic_copy(id _Nullable self, SEL _Nonnull _cmd,
                                              id _Nullable newValue, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id _Nullable self, SEL _Nonnull _cmd,
                                                 id _Nullable newValue, ptrdiff_t offset);
/// Copies a structure to or from an ivar. `hasStrong` is ignored.
OBJC_EXPORT void objc_copyStruct(void *_Nonnull dest, const void *_Nonnull src, ptrdiff_t size,
                                 BOOL atomic, BOOL hasStrong);
/// Calls `copyHelper` as one atomic step among the accessors of both addresses.
OBJC_EXPORT void objc_copyCppObjectAtomic(void *_Nonnull dest, const void *_Nonnull src,
                                          void (*_Nonnull copyHelper)(void *_Nonnull dest,
                                                                      const void *_Nonnull source));

// MARK: Messages

/// `objc_msgSendSuper`, but the search starts at the superclass of `super->super_class`.
OBJC_EXPORT id _Nullable objc_msgSendSuper2(struct objc_super *_Nonnull super, SEL _Nonnull op,
                                            ...);
OBJC_EXPORT void objc_msgSendSuper2_stret(struct objc_super *_Nonnull super, SEL _Nonnull op,
                                          ...) OBJC_ARM64_UNAVAILABLE;

#ifdef __x86_64__
/// What the message references of `-fobjc-runtime=macosx-10.5` hold until their image is loaded.
OBJC_EXPORT void objc_msgSend_fixup(void);
OBJC_EXPORT void objc_msgSend_stret_fixup(void);
OBJC_EXPORT void objc_msgSend_fpret_fixup(void);
OBJC_EXPORT void objc_msgSend_fp2ret_fixup(void);
OBJC_EXPORT void objc_msgSendSuper2_fixup(void);
OBJC_EXPORT void objc_msgSendSuper2_stret_fixup(void);
#endif

// MARK: What compiled records point to
// Only their addresses mean anything. The runtime defines them with types of its own.

#ifndef OBJCORE_DEFINES_ABI_DATA
/// The method cache and the unused fourth word of a compiled class.
OBJC_EXPORT struct objc_cache _objc_empty_cache;
OBJC_EXPORT IMP _Nonnull _objc_empty_vtable;

/// The C++ type information of `@catch (id)`, and the virtual table of each class's.
OBJC_EXPORT struct objc_typeinfo OBJC_EHTYPE_id;
OBJC_EXPORT const void *_Nullable objc_ehtype_vtable[];

/// The unwinder's entry for Objective-C frames.
struct _Unwind_Exception;
struct _Unwind_Context;
OBJC_EXPORT int __objc_personality_v0(int version, int actions, uint64_t exceptionClass,
                                      struct _Unwind_Exception *_Nonnull exceptionObject,
                                      struct _Unwind_Context *_Nonnull context);
#endif

#endif
