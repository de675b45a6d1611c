// An object's class, its copies, and the shortcuts for NSObject's questions.
#include "base/fatal.h"
#include "dispatch/initialize.h"
#include "object/alloc.h"

#include <malloc.h>
#include <objc/objc-internal.h>

HOT Class object_getClass(id object) {
    Class cls = class_of(object);
    while (ABI_HIDES_CLASSES && cls && unlikely(class_flags(cls) & CLASS_HIDDEN))
        cls = class_super(cls);
    return cls;
}

const char *object_getClassName(id object) { return class_getName(object_getClass(object)); }

// Initializing first means that a weak load never has to.
static SLOW Class set_class_slowly(id object, Class cls) {
    if (!object) return Nil;
    if (ABI_GNU_REFLECTION && is_tagged(object)) return class_of(object);
    if (is_tagged(object)) fatal("object_setClass: %p is a tagged pointer", (void *)object);
    if (!cls) fatal("object_setClass: the class of %p cannot be Nil", (void *)object);
    class_initialize(cls);
    return state_change_class(object, cls);
}

Class object_setClass(id object, Class cls) {
    if (!has_isa(object) || unlikely(!cls || !(class_flags(cls) & CLASS_INITIALIZED)))
        return set_class_slowly(object, cls);
    return state_change_class(object, cls);
}

BOOL object_isClass(id object) {
    return has_isa(object) && class_isMetaClass(isa_class_of(object));
}

void *object_getIndexedIvars(id object) {
    if (!has_isa(object)) return NULL;
    return (char *)object + class_getInstanceSize(isa_class_of(object));
}

// Every request is a multiple of 16, so what malloc adds short of that is no one's.
size_t objcore_allocationSize(id object) {
    if (!has_isa(object)) return 0;
    if (range_contains(object)) return heap_slot_size(object);
    return malloc_usable_size(object) & -(size_t)SLOT_ALIGNMENT;
}

// Each word was copied bit for bit, so a weak one is not yet registered.
static void own_copied_ivars(id copy, id original, Class cls) {
    SPAN_FOR_EACH (Ivar, ivar, class_rw(cls)->ivars.spans) {
        size_t end = ivar->offset ? *ivar->offset + ivar->size : 0;
        for (size_t at = end ? word_align(*ivar->offset) : 0; at + sizeof(id) <= end;
             at += sizeof(id)) {
            id *to = (id *)((char *)copy + at), *from = (id *)((char *)original + at);
            enum ownership ownership = reader_ivar_ownership(cls, ivar, at);
            if (ownership == OWNERSHIP_STRONG) objc_retain(*to);
            if (ownership == OWNERSHIP_WEAK) objc_copyWeak(to, from);
        }
    }
}

id object_copy(id object, size_t extra_bytes) {
    if (!has_isa(object)) return object;
    Class cls = object_getClass(object);
    // Under GNU conventions the argument is the size of the whole object.
    size_t counted = ABI_GNU_REFLECTION ? class_getInstanceSize(cls) : 0;
    extra_bytes = extra_bytes > counted ? extra_bytes - counted : 0;
    id copy = _class_createInstanceFromZone(cls, extra_bytes, NULL, CREATE_FOR_CALLER);
    if (!copy) return nil;
    size_t size = class_getInstanceSize(cls) + extra_bytes;
    if (size > sizeof(Class)) memcpy(copy + 1, object + 1, size - sizeof(Class));
    for (; cls; cls = class_super(cls)) own_copied_ivars(copy, object, cls);
    return copy;
}

FAST bool has_default_core(Class cls) { return cls && class_flags(cls) & CLASS_DEFAULT_CORE; }

id objc_opt_self(id object) {
    return has_default_core(class_of(object)) ? object : send_message(object, selectors.self_);
}

Class objc_opt_class(id object) {
    Class cls = class_of(object);
    if (!has_default_core(cls)) return (Class)send_message(object, selectors.class_);
    return class_flags(cls) & CLASS_META ? (Class)object : cls;
}

BOOL objc_opt_isKindOfClass(id object, Class ancestor) {
    Class cls = class_of(object);
    return has_default_core(cls) ? class_descends_from(cls, ancestor)
                                 : send_question(object, selectors.isKindOfClass, ancestor);
}

BOOL objc_opt_respondsToSelector(id object, SEL selector) {
    Class cls = class_of(object);
    return has_default_core(cls) ? class_respondsToSelector(cls, selector)
                                 : send_question(object, selectors.respondsToSelector, selector);
}
