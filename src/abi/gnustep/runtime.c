// The start of the GNUstep front end, its own two classes, and its small tables and answers.
#include "base/hooks.h"
#include "base/name_table.h"
#include "block/block.h"
#include "exception/exception.h"
#include "gnustep.h"
#include "model/cache.h"
#include "model/class_table.h"

#include <gnustep/objc/capabilities.h>
#include <gnustep/objc/hooks.h>
#include <gnustep/objc/objc-gnustep.h>

// Records such as clang would emit, so that programs can extend and subclass them.
#define BUILT_IN_CLASS(variable, class_name, above)                                                \
    static struct objc_class variable##_meta = {                                                   \
        .isa = &object_meta, .name = class_name, .info = INFO_META, .cache = &empty_cache.table};  \
    OBJC_VISIBLE struct objc_class variable##_class __asm__("._OBJC_CLASS_" class_name) = {        \
        .isa = &variable##_meta,                                                                   \
        .superclass = (above),                                                                     \
        .name = class_name,                                                                        \
        .cache = &empty_cache.table};                                                              \
    OBJC_VISIBLE Class variable##_reference __asm__("._OBJC_REF_CLASS_" class_name) =              \
        &variable##_class

BUILT_IN_CLASS(object, "Object", Nil);
BUILT_IN_CLASS(protocol, "Protocol", &object_class);

Class (*_objc_lookup_class)(const char *name);
id (*_objc_weak_load)(id object);

static Class small_object_classes[OBJC_SMALL_OBJECT_MASK + 1];
static struct name_table aliases; // the class lock guards changes

static id vet_weak_load(id object) { return _objc_weak_load ? _objc_weak_load(object) : object; }

void reader_start(void) {
    tagged_classes = small_object_classes;
    exception_uncaught_handler = &_objc_unexpected_exception;
    hooks.weak_load = vet_weak_load;
    hooks.custom_groups = shortcuts_custom_groups;
    hooks.inherited_association = hidden_inherited_association;
    lookup_start();
    classes_lock();
    class_table_add_compiled(&object_class);
    class_table_add_compiled(&protocol_class);
    classes_unlock();
    block_start();
}

Class reader_protocol_class(void) { return &protocol_class; }

// Every image of this ABI announces itself.
void reader_explain_absence(void) {}

Class reader_find_class(const char *name) {
    Class cls = alias_getClass(name);
    return cls || !_objc_lookup_class ? cls : _objc_lookup_class(name);
}

Class alias_getClass(const char *alias) { return alias ? name_table_get(&aliases, alias) : Nil; }

BOOL class_registerAlias_np(Class cls, const char *alias) {
    if (!cls || !alias) return NO;
    classes_lock();
    Class holder = class_table_find(alias);
    if (!holder) holder = alias_getClass(alias);
    if (!holder) name_table_set(&aliases, name_table_add(&aliases, alias, true), cls);
    classes_unlock();
    return !holder || holder == cls;
}

BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag) {
    if (!cls || tag == 0 || tag > OBJC_SMALL_OBJECT_MASK) return NO;
    class_realized(cls);
    Class vacant = Nil;
    return __atomic_compare_exchange_n(&small_object_classes[tag], &vacant, cls, false,
                                       __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}

int objc_test_capability(int capability) {
    switch (capability) {
    case OBJC_CAP_TYPE_DEPENDENT_DISPATCH:
    case OBJC_CAP_LOW_MEMORY:
    case OBJC_CAP_GARBAGE_COLLECTION: return 0;
    default: return capability >= OBJC_CAP_EXCEPTIONS && capability <= OBJC_ARC_AUTORELEASE_DEBUG;
    }
}
