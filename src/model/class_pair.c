#include "model/class_pair.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "model/cache.h"
#include "model/class_table.h"
#include "model/members.h"
#include "model/overrides.h"

#include <search.h>
#include <stdlib.h>

// Indexed ivars start at the instance size of the object's class, which here is a metaclass.
static Class allocate_class(size_t extra_bytes) {
    if (extra_bytes > PTRDIFF_MAX) fatal("a class cannot have %zu extra bytes", extra_bytes);
    return memory_zeroed(sizeof(struct objc_class) + extra_bytes);
}

static struct class_rw *make_rw(const char *name, Class nonmeta, size_t size, uint32_t flags) {
    struct class_rw *rw = memory_zeroed(sizeof *rw);
    rw->name = name;
    rw->nonmeta = nonmeta;
    rw->ivars_start = rw->instance_size = size;
    rw->own_flags = flags;
    rw->is_built = rw->was_loaded = true;
    return rw;
}

static Class build(void *storage, Class superclass, const char *name, size_t extra_bytes,
                   uint32_t flags) {
    if (superclass) class_realize_locked(superclass);
    if (superclass && !class_rw(superclass)->is_registered) return Nil;
    if (!(flags & CLASS_HIDDEN) && class_table_find(name)) return Nil;
    name = class_table_keep_name(name);

    Class cls = storage ? storage : allocate_class(extra_bytes), meta = allocate_class(extra_bytes);
    Class meta_superclass = superclass ? class_meta(superclass) : cls;
    cls->isa = meta;
    meta->isa = superclass ? class_meta(meta_superclass) : meta;
    size_t size = superclass ? class_rw(superclass)->instance_size : sizeof(Class);
    class_install(cls, make_rw(name, cls, size, flags), superclass);
    class_install(meta, make_rw(name, cls, sizeof *cls, CLASS_META), meta_superclass);
    return cls;
}

Class class_pair_build(void *storage, Class superclass, const char *name, size_t extra_bytes,
                       uint32_t flags) {
    classes_lock();
    Class cls = build(storage, superclass, name, extra_bytes, flags);
    classes_unlock();
    return cls;
}

static void enter(Class cls) {
    struct class_rw *rw = class_rw(cls);
    rw->is_registered = class_rw(class_meta(cls))->is_registered = true;
    if (rw->own_flags & CLASS_HIDDEN) return;
    if (class_table_find(rw->name))
        warn("class %s cannot be found by name: another class has taken it", rw->name);
    else
        class_table_bind(rw->name, cls);
}

void class_pair_register(Class cls) {
    classes_lock();
    class_realize_locked(cls);
    struct class_rw *rw = class_rw(cls);
    if (!rw->is_built || rw->own_flags & CLASS_META)
        warn("objc_registerClassPair: class '%s' is not from objc_allocateClassPair", rw->name);
    else if (rw->is_registered)
        warn("objc_registerClassPair: class '%s' is registered already", rw->name);
    else
        enter(cls);
    classes_unlock();
}

static void copy_lists(struct class_rw *rw, const struct class_rw *model) {
    for (const struct span *span = model->ivars.spans; span; span = span->next)
        named_append(&rw->ivars, NAMED_IVAR, span_copy(span));
    for (const struct span *span = model->properties.spans; span; span = span->next)
        named_append(&rw->properties, NAMED_PROPERTY, span_copy(span));
    for (const struct span *span = model->protocols; span; span = span->next)
        span_append(&rw->protocols, span_copy(span));
}

// The records of ivars and properties, the layouts and the type strings stay the original's.
Class class_pair_duplicate(Class original, const char *name, size_t extra_bytes) {
    classes_lock();
    class_realize_locked(original);
    const struct class_rw *model = class_rw(original);
    Class cls = allocate_class(extra_bytes);
    cls->isa = class_meta(original);
    struct class_rw *rw =
        make_rw(class_table_keep_name(name), cls, model->instance_size, model->own_flags);
    rw->ivars_start = model->ivars_start;
    rw->alignment = model->alignment;
    rw->version = model->version;
    rw->uses_arc = model->uses_arc;
    rw->strong_layout = model->strong_layout;
    rw->weak_layout = model->weak_layout;
    copy_lists(rw, model);
    class_install(cls, rw, original->superclass);

    unsigned count;
    Method *methods = (Method *)span_copy_addresses(model->methods, &count);
    while (count--) {
        members_add_method(cls, methods[count]->name, methods[count]->imp, methods[count]->types);
        ((Method)span_at(rw->methods, 0))->types = methods[count]->types;
    }
    free(methods);
    enter(cls);
    classes_unlock();
    return cls;
}

static void destroy(Class cls) {
    struct class_rw *rw = class_rw(cls);
    class_unlink(cls);
    overrides_forget(cls);
    cache_destroy(cls);
    span_free_chain(rw->methods);
    named_destroy(&rw->properties);
    span_free_chain(rw->protocols);
    named_destroy(&rw->ivars);
    free(rw->method_index);
    tdestroy(rw->kept_strings, free);
    free(rw);
    free(cls);
}

Class class_pair_subclass(Class cls) {
    classes_lock();
    Class below = class_rw(cls)->first_subclass;
    if (below == class_meta(cls)) below = class_rw(below)->next_sibling;
    classes_unlock();
    return below;
}

void class_pair_destroy(Class cls) {
    classes_lock();
    Class meta = class_meta(cls);
    struct class_rw *rw = class_rw(cls);
    class_table_drop_name(rw->name, cls);
    if (class_rw(meta)->nonmeta == cls) {
        free((void *)rw->strong_layout);
        free((void *)rw->weak_layout);
        destroy(meta);
    }
    destroy(cls);
    classes_unlock();
}
