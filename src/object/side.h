// A word of side data for an object: its weak references, or its associations.
//
// A slab page gets an array of such words when one of its objects first needs one. Any other
// object's is in its stripe's map. The caller holds that stripe's lock, and knows that the object
// has not been freed.
#pragma once

#include "base/stripe.h"
#include "model/isa.h"

enum side_kind { SIDE_WEAK, SIDE_ASSOCIATIONS };

__attribute__((returns_nonnull)) atomic_uintptr_t *side_make_array(struct page *page,
                                                                   enum side_kind kind);

struct side_place {
    atomic_uintptr_t *word; // null if it is in the map
    struct address_map **map;
    const void *object;
};

FAST atomic_uintptr_t *side_word(const void *object, enum side_kind kind) {
    struct page *page = page_of(object);
    size_t index;
    if (unlikely(is_tagged(object) || !range_contains(object) ||
                 !page_slot_index(page, object, &index)))
        return NULL;
    // Acquire: another stripe's holder may just have made the array.
    atomic_uintptr_t *words = atomic_load_explicit(&page->side[kind], memory_order_acquire);
    if (unlikely(!words)) words = side_make_array(page, kind);
    return words + index;
}

FAST struct side_place side_find(struct stripe *stripe, const void *object, enum side_kind kind) {
    return (struct side_place){side_word(object, kind), &stripe->map, object};
}

FAST uintptr_t side_read(struct side_place place) {
    return likely(place.word) ? atomic_load_explicit(place.word, memory_order_relaxed)
                              : address_map_get(*place.map, place.object);
}

FAST void side_write(struct side_place place, uintptr_t value) {
    if (likely(place.word))
        atomic_store_explicit(place.word, value, memory_order_relaxed);
    else
        address_map_set(place.map, place.object, value);
}
