#include "object/association_list.h"

#include "base/fatal.h"
#include "base/memory.h"

#include <stdlib.h>

enum { LONGEST_SCAN = CHECKING ? 1 : 8 };

static struct association_list *resized(struct association_list *list, size_t capacity) {
    if (capacity > UINT32_MAX) fatal("an object cannot have more than 2^31 associations");
    list = memory_resize(list, sizeof *list + capacity * sizeof *list->entries);
    list->capacity = capacity;
    return list;
}

static void index_entry(struct association_list *list, size_t index) {
    address_map_set(&list->positions, list->entries[index].key, index + 1);
}

static struct association_list *with(struct association_list *list, struct association new) {
    if (list->count == list->capacity) list = resized(list, 2 * (size_t)list->capacity);
    list->entries[list->count++] = new;
    if (list->positions)
        index_entry(list, list->count - 1);
    else if (list->count > LONGEST_SCAN)
        for (size_t i = 0; i < list->count; i++) index_entry(list, i);
    return list;
}

static struct association_list *without(struct association_list *list, struct association *old) {
    size_t index = old - list->entries;
    address_map_set(&list->positions, old->key, 0);
    *old = list->entries[--list->count];
    if (list->positions && index < list->count) index_entry(list, index);
    if (list->count)
        return list->count < list->capacity / 8 ? resized(list, 2 * list->count) : list;
    association_list_free(list);
    return NULL;
}

struct association association_list_put_slowly(struct association_list **list,
                                               struct association new) {
    struct association *place = association_list_find(*list, new.key);
    struct association old = place ? *place : (struct association){0};
    if (place && new.value)
        *place = new;
    else if (place)
        *list = without(*list, place);
    else if (new.value)
        *list = with(*list, new);
    return old;
}

void association_list_free(struct association_list *list) {
    if (list->positions) free(list->positions);
    free(list);
}
