// The index is open-addressed, with linear probing. A change of capacity drops it.
#include "base/dense_list.h"

#include "base/address_map.h"
#include "base/fatal.h"

#include <stdlib.h>

static size_t mask_of(const struct dense_list *list) { return 2 * (size_t)list->capacity - 1; }

static size_t home_of(const struct dense_list *list, size_t width, uint32_t entry) {
    return address_hash(list->words[(entry - 1) * width], mask_of(list));
}

// Where the index holds `wanted`, which is that entry or 0 for its vacancy.
static size_t place_of(const struct dense_list *list, size_t width, uint32_t entry,
                       uint32_t wanted) {
    size_t place = home_of(list, width, entry);
    while (list->index[place] != wanted) place = (place + 1) & mask_of(list);
    return place;
}

void dense_list_index_newest(struct dense_list *list, size_t width) {
    list->index[place_of(list, width, list->count, 0)] = list->count;
}

static SLOW void build_index(struct dense_list *list, size_t width) {
    list->index = memory_zeroed((mask_of(list) + 1) * sizeof *list->index);
    for (uint32_t entry = 1; entry <= list->count; entry++)
        list->index[place_of(list, width, entry, 0)] = entry;
}

SLOW void *dense_list_look_up(struct dense_list *list, size_t width, uintptr_t key) {
    if (unlikely(!list->index)) build_index(list, width);
    size_t mask = mask_of(list);
    for (size_t place = address_hash(key, mask); list->index[place]; place = (place + 1) & mask) {
        uintptr_t *record = &list->words[(list->index[place] - 1) * width];
        if (*record == key) return record;
    }
    return NULL;
}

static struct dense_list *resized(struct dense_list *list, size_t width, size_t capacity) {
    free(list->index);
    list = memory_resize(list, sizeof *list + capacity * width * sizeof *list->words);
    list->capacity = capacity;
    list->index = NULL;
    return list;
}

SLOW void dense_list_grow(struct dense_list **list, size_t width) {
    if ((*list)->capacity > INT32_MAX)
        fatal("an object cannot have more than 2^31 associations, or as many weak references");
    *list = resized(*list, width, 2 * (size_t)(*list)->capacity);
}

// Later entries shift back, so that no search stops short at the hole.
static void unindex(struct dense_list *list, size_t width, uint32_t entry) {
    size_t mask = mask_of(list), hole = place_of(list, width, entry, entry);
    for (size_t at = (hole + 1) & mask; list->index[at]; at = (at + 1) & mask) {
        if (((at - home_of(list, width, list->index[at])) & mask) < ((at - hole) & mask)) continue;
        list->index[hole] = list->index[at];
        hole = at;
    }
    list->index[hole] = 0;
}

void dense_list_remove(struct dense_list **owner, size_t width, void *record) {
    struct dense_list *list = *owner;
    if (unlikely(list->index)) {
        uint32_t entry = ((uintptr_t *)record - list->words) / width + 1;
        unindex(list, width, entry);
        if (entry != list->count)
            list->index[place_of(list, width, list->count, list->count)] = entry;
    }
    const uintptr_t *newest = &list->words[--list->count * width];
    for (size_t i = 0; i < width; i++) ((uintptr_t *)record)[i] = newest[i];
    if (!list->count) {
        dense_list_free(list);
        *owner = NULL;
    } else if (list->count < list->capacity / 8) {
        *owner = resized(list, width, list->capacity / 4);
    }
}

void dense_list_free(struct dense_list *list) {
    if (list->index) free(list->index);
    free(list);
}
