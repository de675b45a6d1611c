#include "object/side.h"

#include "base/memory.h"

#include <stdlib.h>

static_assert(SIDE_ASSOCIATIONS + 1 == PAGE_SIDE_KINDS, "a page has an array for each kind");

// The page frees its arrays when it empties.
SLOW atomic_uintptr_t *side_make_array(struct page *page, enum side_kind kind) {
    atomic_uintptr_t *words = memory_zeroed(page->capacity * sizeof *words), *earlier = NULL;
    if (atomic_compare_exchange_strong(&page->side[kind], &earlier, words)) return words;
    free(words);
    return earlier;
}
