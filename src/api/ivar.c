// Ivars: finding, reading, writing and adding them.
#include "base/fatal.h"
#include "base/memory.h"
#include "model/class.h"

#include <objc/objc-internal.h>
#include <string.h>

enum { LARGEST_ALIGNMENT_LOG2 = 16 };

const char *ivar_getName(Ivar ivar) { return ivar ? ivar->name : NULL; }
const char *ivar_getTypeEncoding(Ivar ivar) { return ivar ? ivar->type : NULL; }
ptrdiff_t ivar_getOffset(Ivar ivar) { return ivar && ivar->offset ? *ivar->offset : 0; }

Ivar class_getInstanceVariable(Class cls, const char *name) {
    for (; cls && name; cls = class_super(cls)) {
        Ivar ivar = named_find(&class_realized(cls)->ivars, NAMED_IVAR, name);
        if (ivar) return ivar;
    }
    return NULL;
}

Ivar class_getClassVariable(Class cls, const char *name) {
    return cls ? class_getInstanceVariable(class_meta(cls), name) : NULL;
}

Ivar *class_copyIvarList(Class cls, unsigned *count) {
    return (Ivar *)span_copy_addresses(cls ? class_realized(cls)->ivars.spans : NULL, count);
}

// Under GNU conventions the ivar's own record says. Otherwise its class's layouts do.
static enum ownership ownership_of(Class cls, Ivar ivar) {
    size_t offset = ivar_getOffset(ivar);
    if (ABI_GNU_REFLECTION && ivar) return reader_ivar_ownership(cls, ivar, offset);
    if (cls) class_realized(cls);
    for (; cls; cls = class_super(cls)) {
        const struct class_rw *rw = class_rw(cls);
        if (rw->is_built && !rw->uses_arc) continue; // it has a span for each ivar, and no answer
        for (const struct span *span = rw->ivars.spans; span; span = span->next)
            if ((void *)ivar >= span->first && (void *)ivar < span_at(span, span->count))
                return reader_ivar_ownership(cls, ivar, offset);
    }
    return OWNERSHIP_UNKNOWN;
}

objc_ivar_memory_management_t _class_getIvarMemoryManagement(Class cls, Ivar ivar) {
    static const objc_ivar_memory_management_t names[] = {
        [OWNERSHIP_UNKNOWN] = objc_ivar_memoryUnknown,
        [OWNERSHIP_STRONG] = objc_ivar_memoryStrong,
        [OWNERSHIP_WEAK] = objc_ivar_memoryWeak,
        [OWNERSHIP_UNRETAINED] = objc_ivar_memoryUnretained,
    };
    return names[ownership_of(cls, ivar)];
}

static id *location_of(id object, Ivar ivar) {
    return (id *)((char *)object + ivar_getOffset(ivar));
}

// Programs also pass small scalars through these, in place of an object.
FAST void move_value(void *to, const void *from, Ivar ivar) {
    if (unlikely(ivar->size && ivar->size < sizeof(id)))
        memcpy(to, from, ivar->size);
    else
        memcpy(to, from, sizeof(id));
}

id object_getIvar(id object, Ivar ivar) {
    if (!has_isa(object) || !ivar) return nil;
    if (ownership_of(isa_class_of(object), ivar) == OWNERSHIP_WEAK)
        return objc_loadWeak(location_of(object, ivar));
    id value = nil;
    move_value(&value, location_of(object, ivar), ivar);
    return value;
}

static void set_ivar(id object, Ivar ivar, id value, enum ownership if_unknown) {
    if (!has_isa(object) || !ivar) return;
    enum ownership ownership = ownership_of(isa_class_of(object), ivar);
    switch (ownership == OWNERSHIP_UNKNOWN ? if_unknown : ownership) {
    case OWNERSHIP_STRONG: objc_storeStrong(location_of(object, ivar), value); break;
    case OWNERSHIP_WEAK: objc_storeWeak(location_of(object, ivar), value); break;
    default: move_value(location_of(object, ivar), &value, ivar);
    }
}

void object_setIvar(id object, Ivar ivar, id value) {
    set_ivar(object, ivar, value, OWNERSHIP_UNRETAINED);
}

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value) {
    set_ivar(object, ivar, value, OWNERSHIP_STRONG);
}

static Ivar ivar_named(id object, const char *name) {
    return has_isa(object) ? class_getInstanceVariable(isa_class_of(object), name) : NULL;
}

// Under GNU conventions these two deal in the address of a value, of any type.
Ivar object_getInstanceVariable(id object, const char *name, void **value) {
    Ivar ivar = ivar_named(object, name);
    if (value)
        *value = ABI_GNU_REFLECTION && ivar ? location_of(object, ivar)
                                            : (void *)object_getIvar(object, ivar);
    return ivar;
}

Ivar object_setInstanceVariable(id object, const char *name, void *value) {
    Ivar ivar = ivar_named(object, name);
    if (!ABI_GNU_REFLECTION || !ivar)
        object_setIvar(object, ivar, value);
    else if (*ivar->type == _C_ID)
        object_setIvar(object, ivar, *(id *)value);
    else
        memcpy(location_of(object, ivar), value, ivar->size);
    return ivar;
}

Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name, void *value) {
    Ivar ivar = ivar_named(object, name);
    object_setIvarWithStrongDefault(object, ivar, value);
    return ivar;
}

// One block holds the record, its offset variable and its strings.
static struct span *make_ivar(const char *name, const char *type, size_t offset, size_t size) {
    size_t name_size = name ? strlen(name) + 1 : 0, type_size = strlen(type) + 1;
    struct span *span = span_make(sizeof(struct objc_ivar), sizeof(long) + name_size + type_size);
    Ivar ivar = span->first;
    char *strings = (char *)(ivar + 1) + sizeof(long);
    ivar->offset = (int32_t *)(ivar + 1);
    *ivar->offset = (int32_t)offset;
    ivar->size = size;
    ivar->type = memcpy(strings, type, type_size);
    ivar->name = name ? memcpy(strings + type_size, name, name_size) : NULL;
    return span;
}

BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment_log2,
                   const char *type) {
    if (!cls || class_isMetaClass(cls) || alignment_log2 > LARGEST_ALIGNMENT_LOG2) return NO;
    if (name && !*name) name = NULL;
    struct class_rw *rw = class_rw(cls);
    classes_lock();
    size_t alignment = 1UL << alignment_log2, offset = round_up(rw->instance_size, alignment);
    bool is_added = !rw->is_registered &&
                    !(name && named_find_locked(&rw->ivars, NAMED_IVAR, name)) &&
                    size <= INT32_MAX && offset + size <= INT32_MAX;
    if (is_added) {
        struct span *span = make_ivar(name, type ? type : "", offset, size);
        reader_set_ivar_alignment(span->first, alignment_log2);
        named_append(&rw->ivars, NAMED_IVAR, span);
        rw->instance_size = offset + size;
        if (alignment > rw->alignment) rw->alignment = alignment;
        class_refresh(cls);
    }
    classes_unlock();
    return is_added;
}

const uint8_t *class_getIvarLayout(Class cls) {
    return cls ? class_realized(cls)->strong_layout : NULL;
}

const uint8_t *class_getWeakIvarLayout(Class cls) {
    return cls ? class_realized(cls)->weak_layout : NULL;
}

static void set_layout(const struct class_rw *rw, const uint8_t **field, const uint8_t *layout) {
    if (rw->is_registered)
        return warn("the ivar layout of class '%s' cannot be set: it is registered", rw->name);
    const uint8_t *old = *field;
    *field = (uint8_t *)memory_copy_string((const char *)layout);
    free((void *)old);
}

void class_setIvarLayout(Class cls, const uint8_t *layout) {
    struct class_rw *rw = cls ? class_realized(cls) : NULL;
    if (rw) set_layout(rw, &rw->strong_layout, layout);
}

void class_setWeakIvarLayout(Class cls, const uint8_t *layout) {
    struct class_rw *rw = cls ? class_realized(cls) : NULL;
    if (rw) set_layout(rw, &rw->weak_layout, layout);
}
