// Where a page's slots lie, for those who look at the heap.
#include "heap/cuts.h"
#include "heap/heap.h"

size_t heap_slot_size(const void *memory) {
    const struct page *page = page_of(memory);
    const struct cuts *cuts = atomic_load_explicit(&page->cuts, memory_order_acquire);
    size_t at = (uintptr_t)memory % PAGE_BYTES & -(size_t)SLOT_ALIGNMENT;
    return cuts ? cuts_next(cuts, at + SLOT_ALIGNMENT, page_slots_end(page)) - at : page->slot_size;
}

void heap_walk(void (*visit)(void *memory, size_t size, void *context), void *context) {
    if (!range.pages) return;
    struct page *end = range.pages + range_pages_in_use();
    for (struct page *page = range.pages; page != end; page++) {
        for (size_t at = 0, size; at < (size_t)page->carved * page->slot_size; at += size) {
            struct slot *slot = (void *)(page_start(page) + at);
            size = heap_slot_size(slot);
            if (slot->tombstone != range.tombstone) visit(slot, size, context);
        }
    }
}
