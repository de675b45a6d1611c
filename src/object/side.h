// A word of side data for an object: its weak references, or its associations.
//
// A slab page gets an array of such words when one of its objects first needs one. Any other
// object's is in its stripe's map. The caller holds that stripe's lock, and knows that the object
// has not been freed.
#pragma once

#include "base/stripe.h"
#include "heap/page.h"

enum side_kind { SIDE_WEAK, SIDE_ASSOCIATIONS };

atomic_uintptr_t *side_make_array(struct page *page, enum side_kind kind);

// Null if the word is in the map.
FAST atomic_uintptr_t *side_word(const void *object, enum side_kind kind) {
    size_t index;
    if (!range_contains(object) || !page_slot_index(page_of(object), object, &index)) return NULL;
    // Acquire: another stripe's holder may just have made the array.
    atomic_uintptr_t *words =
        atomic_load_explicit(&page_of(object)->side[kind], memory_order_acquire);
    return (likely(words) ? words : side_make_array(page_of(object), kind)) + index;
}

FAST uintptr_t side_get(struct stripe *stripe, const void *object, enum side_kind kind) {
    atomic_uintptr_t *word = side_word(object, kind);
    return likely(word) ? atomic_load_explicit(word, memory_order_relaxed)
                        : address_map_get(stripe->map, object);
}

FAST void side_set(struct stripe *stripe, const void *object, enum side_kind kind,
                   uintptr_t value) {
    atomic_uintptr_t *word = side_word(object, kind);
    if (likely(word))
        atomic_store_explicit(word, value, memory_order_relaxed);
    else
        address_map_set(&stripe->map, object, value);
}
