// The index is open-addressed, with linear probing. A change of capacity drops it.
#include "base/dense_list.h"

#include "base/address_map.h"
#include "base/fatal.h"

#include <stdlib.h>

static size_t mask_of(const struct dense_list *list) { return 2 * (size_t)list->capacity - 1; }

static size_t home_of(const struct dense_list *list, size_t width, uint32_t entry) {
    return address_hash(list->words[(entry - 1) * width], mask_of(list));
}

static size_t place_of_entry(const struct dense_list *list, size_t width, uint32_t entry) {
    size_t place = home_of(list, width, entry);
    while (list->index[place] != entry) place = (place + 1) & mask_of(list);
    return place;
}

// The key's entry in the index, or the vacancy where it would go.
FAST uint32_t *entry_for(const struct dense_list *list, size_t width, uintptr_t key) {
    size_t mask = mask_of(list), place = address_hash(key, mask);
    while (list->index[place] && list->words[(list->index[place] - 1) * width] != key)
        place = (place + 1) & mask;
    return &list->index[place];
}

// Repeats of one key would all share a run of the index, which would take quadratic time.
void dense_list_index_newest(struct dense_list *list, size_t width) {
    uint32_t *entry = entry_for(list, width, list->words[(list->count - 1) * width]);
    if (unlikely(*entry))
        list->count--;
    else
        *entry = list->count;
}

static void copy_record(uintptr_t *to, const uintptr_t *from, size_t width) {
    for (size_t i = 0; i < width; i++) to[i] = from[i];
}

static SLOW void build_index(struct dense_list *list, size_t width) {
    list->index = memory_zeroed((mask_of(list) + 1) * sizeof *list->index);
    size_t count = list->count;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        copy_record(&list->words[list->count++ * width], &list->words[i * width], width);
        dense_list_index_newest(list, width);
    }
}

SLOW void *dense_list_look_up(struct dense_list *list, size_t width, uintptr_t key) {
    if (unlikely(!list->index)) build_index(list, width);
    uint32_t entry = *entry_for(list, width, key);
    return entry ? &list->words[(entry - 1) * width] : NULL;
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
    size_t mask = mask_of(list), hole = place_of_entry(list, width, entry);
    for (size_t at = (hole + 1) & mask; list->index[at]; at = (at + 1) & mask) {
        if (((at - home_of(list, width, list->index[at])) & mask) < ((at - hole) & mask)) continue;
        list->index[hole] = list->index[at];
        hole = at;
    }
    list->index[hole] = 0;
}

void dense_list_take_out(struct dense_list **owner, size_t width, void *record) {
    struct dense_list *list = *owner;
    if (unlikely(list->index)) {
        uint32_t entry = ((uintptr_t *)record - list->words) / width + 1;
        unindex(list, width, entry);
        if (entry != list->count) list->index[place_of_entry(list, width, list->count)] = entry;
    }
    copy_record(record, &list->words[--list->count * width], width);
    if (list->count && list->count < list->capacity / 8)
        *owner = resized(list, width, list->capacity / 4);
}

void dense_list_remove(struct dense_list **list, size_t width, void *record) {
    dense_list_take_out(list, width, record);
    if ((*list)->count) return;
    dense_list_free(*list);
    *list = NULL;
}

void dense_list_free(struct dense_list *list) {
    if (list->index) free(list->index);
    free(list);
}
