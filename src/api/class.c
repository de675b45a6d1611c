// Reading and changing a class as a whole, and building classes.
#include "base/fatal.h"
#include "base/memory.h"
#include "dispatch/initialize.h"
#include "model/cache.h"
#include "model/class_pair.h"
#include "object/dealloc.h"

#include <objc/objc-internal.h>

const char *class_getName(Class cls) { return cls ? class_realized(cls)->name : "nil"; }

BOOL class_isMetaClass(Class cls) {
    if (!cls) return NO;
    class_realized(cls);
    return (class_flags(cls) & CLASS_META) != 0;
}

HOT Class class_getSuperclass(Class cls) {
    if (!cls) return Nil;
    class_realized(cls);
    return class_super(cls);
}

size_t class_getInstanceSize(Class cls) {
    return cls ? round_up(class_realized(cls)->instance_size, sizeof(void *)) : 0;
}

int class_getVersion(Class cls) { return cls ? class_realized(cls)->version : 0; }

void class_setVersion(Class cls, int version) {
    if (cls) class_realized(cls)->version = version;
}

static void move_below(Class cls, Class superclass) {
    class_unlink(cls);
    class_link(cls, superclass);
}

static void refresh_below(Class cls) {
    class_refresh_descendants(cls);
    cache_forget(cls, NULL);
}

// A class that is initialized must not end up below one that is not.
Class class_setSuperclass(Class cls, Class superclass) {
    if (!cls || !superclass) fatal("class_setSuperclass: neither class may be Nil");
    class_realized(cls);
    class_realized(superclass);
    if (class_flags(cls) & CLASS_INITIALIZED) class_initialize(superclass);
    classes_lock();
    Class old = cls->superclass, meta = class_meta(cls);
    if (class_descends_from(superclass, cls))
        fatal("class_setSuperclass: %s cannot be below %s, which is below it", class_rw(cls)->name,
              class_rw(superclass)->name);
    move_below(cls, superclass);
    if (class_rw(meta)->nonmeta == cls && !(class_flags(cls) & CLASS_META)) {
        move_below(meta, class_meta(superclass));
        Class root_meta = class_meta(class_meta(superclass));
        FOR_EACH_DESCENDANT (below, meta)
            atomic_store_explicit(isa_word((id)below), (uintptr_t)root_meta, memory_order_release);
        refresh_below(meta);
    }
    refresh_below(cls);
    classes_unlock();
    return old;
}

void _class_setCustomDeallocInitiation(Class cls) {
    classes_lock();
    class_realize_locked(cls);
    class_rw(cls)->own_flags |= CLASS_INITIATES_DEALLOC;
    class_refresh_descendants(cls);
    classes_unlock();
}

void _objc_addWillInitializeClassFunc(_objc_func_willInitializeClass observe, void *context) {
    initialize_add_observer(observe, context);
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extra_bytes) {
    return name ? class_pair_build(NULL, superclass, name, extra_bytes, 0) : Nil;
}

void objc_registerClassPair(Class cls) {
    if (cls) class_pair_register(cls);
}

Class objc_duplicateClass(Class original, const char *name, size_t extra_bytes) {
    return original && name ? class_pair_duplicate(original, name, extra_bytes) : Nil;
}

void objc_disposeClassPair(Class cls) {
    if (!cls) return;
    if (!class_realized(cls)->is_built || class_isMetaClass(cls))
        return warn("objc_disposeClassPair: class '%s' is not from objc_allocateClassPair",
                    class_getName(cls));
    Class subclass = class_pair_subclass(cls);
    if (subclass)
        return warn("objc_disposeClassPair: class '%s' is kept, since it has a subclass, '%s'",
                    class_getName(cls), class_getName(subclass));
    // Classes are objects too, with associations and weak references.
    object_destruct_from((id)cls, Nil);
    if (class_rw(class_meta(cls))->nonmeta == cls) object_destruct_from((id)class_meta(cls), Nil);
    class_pair_destroy(cls);
}
