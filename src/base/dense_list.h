// Records side by side, in no order, each starting with a word that is its key. Null is an empty
// list. It takes no lock, and a search may write to it.
//
// Most lists are short, or lose only records that were just added. Neither needs an index, so one
// is built only when a search finds nothing among the newest records. From then on, a record that
// repeats a key is dropped.
#pragma once

#include "base/compiler.h"
#include "base/memory.h"

#include <stdint.h>

enum { DENSE_LIST_LONGEST_SCAN = CHECKING ? 1 : 16 };

struct dense_list {
    uint32_t count, capacity; // the capacity is a power of two
    uint32_t *index;          // null, or a hash table of positions + 1, twice the capacity
    uintptr_t words[];
};

// Each function takes the `width` of a record, in words.

void *dense_list_look_up(struct dense_list *list, size_t width, uintptr_t key);

// A record with that key, or null.
FAST void *dense_list_find(struct dense_list *list, size_t width, uintptr_t key) {
    if (!list) return NULL;
    if (unlikely(list->index)) return dense_list_look_up(list, width, key);
    size_t oldest =
        list->count > DENSE_LIST_LONGEST_SCAN ? list->count - DENSE_LIST_LONGEST_SCAN : 0;
    for (size_t i = list->count; i-- > oldest;)
        if (list->words[i * width] == key) return &list->words[i * width];
    return unlikely(oldest) ? dense_list_look_up(list, width, key) : NULL;
}

void dense_list_grow(struct dense_list **list, size_t width);
void dense_list_index_newest(struct dense_list *list, size_t width);

// Adds a record, and returns it for the caller to fill in after the key.
FAST void *dense_list_append(struct dense_list **list, size_t width, uintptr_t key) {
    if (!*list) {
        uint32_t capacity = width == 1 ? 4 : 1;
        *list = memory_resize(NULL, sizeof **list + capacity * width * sizeof key);
        **list = (struct dense_list){.count = 1, .capacity = capacity};
        (*list)->words[0] = key;
        return (*list)->words;
    }
    if (unlikely((*list)->count == (*list)->capacity)) dense_list_grow(list, width);
    uintptr_t *record = &(*list)->words[(*list)->count++ * width];
    *record = key;
    if (unlikely((*list)->index)) dense_list_index_newest(*list, width);
    return record;
}

// The newest record takes its place. The second also frees a list that this empties.
void dense_list_take_out(struct dense_list **list, size_t width, void *record);
void dense_list_remove(struct dense_list **list, size_t width, void *record);

void dense_list_free(struct dense_list *list);
