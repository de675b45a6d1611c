// The weak variables that refer to one object, as one word: 0, one variable's address, or a list.
//
// Addresses are kept complemented, which hides them from leak checkers and makes a lone one odd.
// The caller holds the object's weak lock.
#pragma once

#include "base/dense_list.h"

#include <objc/objc.h>

FAST bool weak_set_is_single(uintptr_t set) { return set & 1; }

FAST bool weak_set_is_empty(uintptr_t set) {
    return !set || (!weak_set_is_single(set) && !((struct dense_list *)set)->count);
}

uintptr_t weak_list_add(uintptr_t set, id *variable);
bool weak_list_remove(uintptr_t *set, id *variable, bool keeps_list);

// Returns the new set.
FAST uintptr_t weak_set_add(uintptr_t set, id *variable) {
    uintptr_t alone = ~(uintptr_t)variable;
    return likely((!set || set == alone) && weak_set_is_single(alone))
               ? alone
               : weak_list_add(set, variable);
}

// False if the variable is not in the set. An object that has had several is likely to again, so an
// empty list may be kept for one that is sure to reach weak_set_consume.
FAST bool weak_set_remove(uintptr_t *set, id *variable, bool keeps_list) {
    if (*set != ~(uintptr_t)variable) return weak_list_remove(set, variable, keeps_list);
    *set = 0;
    return true;
}

// Visits each variable, and frees the set.
FAST void weak_set_consume(uintptr_t set, void (*visit)(id object, id *variable), id object) {
    if (weak_set_is_single(set)) return visit(object, (id *)~set);
    struct dense_list *list = (struct dense_list *)set;
    if (!list) return;
    for (size_t i = 0; i < list->count; i++) visit(object, (id *)~list->words[i]);
    dense_list_free(list);
}
