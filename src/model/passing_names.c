#include "model/passing_names.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "model/selector.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct binding {
    Class cls;
    char name[];
};

static void *tree; // of the bound names
// Relaxed: whoever bound a name did so before a caller could depend on it.
static atomic_size_t count;

static struct binding *binding_of(const char *name) {
    return (struct binding *)(name - offsetof(struct binding, name));
}

static Class class_at(const void *node) { return binding_of(*(const char *const *)node)->cls; }

static SLOW Class search(const char *name) {
    selectors_lock();
    const void *node = tfind(name, &tree, (comparison_fn_t)strcmp);
    Class cls = node ? class_at(node) : Nil;
    selectors_unlock();
    return cls;
}

size_t passing_names_count(void) { return atomic_load_explicit(&count, memory_order_relaxed); }

Class passing_names_find(const char *name) { return passing_names_count() ? search(name) : Nil; }

const char *passing_name_make(const char *name) {
    size_t size = strlen(name) + 1;
    struct binding *binding = memory_zeroed(sizeof *binding + size);
    return memcpy(binding->name, name, size);
}

void passing_name_bind(const char *name, Class cls) {
    selectors_lock();
    binding_of(name)->cls = cls;
    if (!cls)
        tdelete(name, &tree, (comparison_fn_t)strcmp);
    else if (!tsearch(name, &tree, (comparison_fn_t)strcmp))
        fatal("out of memory while registering class %s", name);
    atomic_store_explicit(&count, passing_names_count() + (cls ? 1 : -1), memory_order_relaxed);
    selectors_unlock();
}

void passing_name_free(const char *name) { free(binding_of(name)); }

static void append(const void *node, VISIT visit, void *cursor) {
    if (visit == postorder || visit == leaf) *(*(Class **)cursor)++ = class_at(node);
}

Class *passing_names_copy(Class *classes) {
    twalk_r(tree, append, &classes);
    return classes;
}
