#include "object/weak_set.h"

static struct dense_list *list_in(uintptr_t set) {
    return weak_set_is_single(set) ? NULL : (struct dense_list *)set;
}

SLOW uintptr_t weak_list_add(uintptr_t set, id *variable) {
    struct dense_list *list = list_in(set);
    if (weak_set_is_single(set)) dense_list_append(&list, 1, set);
    dense_list_append(&list, 1, ~(uintptr_t)variable);
    return (uintptr_t)list;
}

SLOW bool weak_list_remove(uintptr_t *set, id *variable, bool keeps_list) {
    struct dense_list *list = list_in(*set);
    void *record = dense_list_find(list, 1, ~(uintptr_t)variable);
    if (!record) return false;
    (keeps_list ? dense_list_take_out : dense_list_remove)(&list, 1, record);
    *set = (uintptr_t)list;
    return true;
}
