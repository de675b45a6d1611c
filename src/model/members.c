#include "model/members.h"

#include "base/address_map.h"
#include "model/cache.h"
#include "model/overrides.h"
#include "model/protocol.h"
#include "model/selector.h"

#include <string.h>

static_assert(offsetof(struct objc_method, name) == ABI_METHOD_NAME_OFFSET, "assembly");
static_assert(offsetof(struct objc_method, imp) == ABI_METHOD_IMP_OFFSET, "assembly");

enum { MOST_METHODS_SCANNED = CHECKING ? 2 : 32, MOST_METHODS_IN_BLOCK = 32 };

// Returns whether the class's flags may change.
static bool add_methods(struct class_rw *rw, struct span *methods) {
    if (!methods) return false;
    bool is_noteworthy = false;
    span_prepend(&rw->methods, methods);
    rw->method_count += methods->count;
    // Backward, since the first of two namesakes wins.
    for (size_t i = methods->count; i-- > 0;) {
        Method method = span_at(methods, i);
        const char *key = selector_key(method->name);
        if (rw->method_index) address_map_set(&rw->method_index, key, (uintptr_t)method);
        if (likely(!selector_key_is_known(key))) continue;
        is_noteworthy = true;
        rw->overridden |= overrides_group_of(key);
        if (key == known_keys.cxx_construct) rw->cxx_construct = method;
        if (key == known_keys.cxx_destruct) rw->cxx_destruct = method;
    }
    return is_noteworthy;
}

static void announce_methods(Class cls, const struct span *methods, bool is_noteworthy) {
    if (is_noteworthy) class_refresh_descendants(cls);
    if (!methods->count) return;
    cache_forget(cls, methods->count == 1 ? selector_key(((Method)methods->first)->name) : NULL);
}

static bool add_compiled(struct class_rw *rw, const struct members *members) {
    rw->spare_methods = 0;
    reader_register_methods(&members->methods);
    named_prepend(&rw->properties, NAMED_PROPERTY, span_copy(&members->properties));
    span_prepend(&rw->protocols, protocols_adopt_compiled(&members->protocols));
    return add_methods(rw, span_copy(&members->methods));
}

void members_add_compiled(struct class_rw *rw, const struct members *members) {
    add_compiled(rw, members);
}

void members_attach(Class cls, const struct members *members) {
    announce_methods(cls, &members->methods, add_compiled(class_rw(cls), members));
}

// Sends read the records, so those of a class with many share blocks, as compiled ones do. A block
// lies in the span that began it: a class's spans are all freed together.
static struct span *make_method_span(struct class_rw *rw, const char *types) {
    size_t types_size = strlen(types) + 1, room = rw->spare_methods ? 0 : 1 + rw->method_count / 4;
    if (room > MOST_METHODS_IN_BLOCK) room = MOST_METHODS_IN_BLOCK;
    struct span *span = span_make(room * sizeof(struct objc_method), types_size);
    Method block = span->first, method = room ? block : span_at(rw->methods, 1);
    method->types = memcpy(block + room, types, types_size);
    span->first = method;
    span->stride = sizeof *method;
    rw->spare_methods = (room ? room : rw->spare_methods) - 1;
    return span;
}

void members_add_method(Class cls, SEL name, IMP imp, const char *types) {
    if (!types) types = "";
    struct span *span = make_method_span(class_rw(cls), types);
    Method method = span->first;
    method->name = reader_selector(selector_key(name), *types ? types : NULL);
    atomic_init(&method->imp, imp);
    announce_methods(cls, span, add_methods(class_rw(cls), span));
}

static void build_index(struct class_rw *rw) {
    SPAN_FOR_EACH (Method, method, rw->methods) {
        const char *key = selector_key(method->name);
        if (!address_map_get(rw->method_index, key))
            address_map_set(&rw->method_index, key, (uintptr_t)method);
    }
}

Method members_own_method(struct class_rw *rw, const char *key) {
    if (rw->method_count > MOST_METHODS_SCANNED) {
        if (!rw->method_index) build_index(rw);
        return (Method)address_map_get(rw->method_index, key);
    }
    SPAN_FOR_EACH (Method, method, rw->methods)
        if (selector_key(method->name) == key) return method;
    return NULL;
}

Method members_find_method(Class cls, const char *key) {
    for (; cls; cls = cls->superclass) {
        Method method = members_own_method(class_rw(cls), key);
        if (method) return method;
    }
    return NULL;
}

IMP members_set_imp(Method method, IMP imp) {
    if (unlikely(selector_key_is_known(selector_key(method->name)))) overrides_note_swizzle(method);
    IMP old = method_imp(method);
    atomic_store_explicit(&method->imp, imp, memory_order_release);
    return old;
}
