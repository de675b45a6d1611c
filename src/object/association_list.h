// One object's associations, as a dense list. The caller holds the object's association lock, or
// has taken the list away.
#pragma once

#include "base/dense_list.h"

#include <objc/objc.h>

struct __attribute__((may_alias)) association {
    const void *key;
    id value; // nil if there is none
    uintptr_t policy;
};
enum { ASSOCIATION_WIDTH = sizeof(struct association) / sizeof(uintptr_t) };

FAST struct association *associations_in(struct dense_list *list) { return (void *)list->words; }

// Null if the key has none.
FAST struct association *association_list_find(struct dense_list *list, const void *key) {
    return dense_list_find(list, ASSOCIATION_WIDTH, (uintptr_t)key);
}

// Adds, replaces or, for a nil value, removes. Returns what it displaces.
FAST struct association association_list_put(struct dense_list **list, struct association new) {
    struct association *place = association_list_find(*list, new.key);
    struct association old = place ? *place : (struct association){};
    if (new.value) {
        if (!place) place = dense_list_append(list, ASSOCIATION_WIDTH, (uintptr_t)new.key);
        *place = new;
    } else if (place) {
        dense_list_remove(list, ASSOCIATION_WIDTH, place);
    }
    return old;
}
