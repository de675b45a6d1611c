// One object's associations, side by side. Null is the empty list, and a list frees itself when it
// empties. The caller holds the object's association lock, or has taken the list away.
#pragma once

#include "base/address_map.h"
#include "base/compiler.h"
#include "base/memory.h"

#include <objc/objc.h>

struct association {
    const void *key;
    id value; // nil if there is none
    uintptr_t policy;
};

struct association_list {
    uint32_t count, capacity;
    struct address_map *positions; // key to its index + 1, once a search would be long
    struct association entries[];
};

// Null if the key has none.
FAST struct association *association_list_find(struct association_list *list, const void *key) {
    if (list && unlikely(list->positions)) {
        size_t position = address_map_get(list->positions, key);
        return position ? &list->entries[position - 1] : NULL;
    }
    for (size_t i = 0; list && i < list->count; i++)
        if (list->entries[i].key == key) return &list->entries[i];
    return NULL;
}

struct association association_list_put_slowly(struct association_list **list,
                                               struct association new);

// Adds, replaces or, for a nil value, removes. Returns what it displaces.
FAST struct association association_list_put(struct association_list **list,
                                             struct association new) {
    if (*list || !new.value) return association_list_put_slowly(list, new);
    *list = memory_resize(NULL, sizeof **list + sizeof new);
    **list = (struct association_list){.count = 1, .capacity = 1};
    (*list)->entries[0] = new;
    return (struct association){0};
}

void association_list_free(struct association_list *list);
