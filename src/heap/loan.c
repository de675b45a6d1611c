#include "heap/loan.h"

#include "base/memory.h"
#include "heap/cuts.h"
#include "heap/lists.h"

// The newest page of a list is left alone: it may be in the middle of emptying.
static struct page *settled(struct page *list) {
    return list && !CHECKING ? list->links[BY_USE].next : list;
}

// Mixing slows a page down, so it must promise much. Slots never carved are not yet resident.
static bool is_worth_mixing(const struct page *page, size_t slot_size) {
    size_t live = page_live(page);
    return page->carved == page->capacity &&
           (page->capacity - live) * page->slot_size >= (live + 1) * slot_size;
}

struct page *loan_find_lender(struct heap *heap, size_t bin, size_t slot_size) {
    for (size_t each = bin; each < HEAP_BINS; each++)
        if (heap->lists.with_gap[each]) return heap->lists.with_gap[each];
    struct page *page = settled(heap->lists.thinned);
    for (size_t each = 1; !page && each < HEAP_BINS; each++) {
        page = settled(heap->lists.sparse[each]);
        if (page && !is_worth_mixing(page, slot_size)) page = NULL;
    }
    return page;
}

static bool mix(struct page *page) {
    struct cuts *cuts = memory_try_zeroed(sizeof *cuts);
    if (!cuts) return false;
    for (size_t at = 0; at < page_slots_end(page); at += page->slot_size) cuts_flip(cuts, at);
    atomic_store_explicit(&page->cuts, cuts, memory_order_release);
    return true;
}

// Empties the free list, and moves the start of each slot on it from one set to the other.
static void take_free_slots(struct page *page, struct cuts *starts, struct cuts *free_starts) {
    uintptr_t slot = page->free;
    for (; !(slot & SLOT_LIST_END); slot = slot_next((void *)slot)) {
        size_t at = slot % PAGE_BYTES;
        if (!cuts_have(starts, at)) slot_report_damage((void *)slot);
        cuts_flip(starts, at);
        cuts_flip(free_starts, at);
    }
    page->free = slot;
}

struct yield {
    uintptr_t loan;
    size_t count, largest_left;
};

// Joins neighbouring free slots into gaps, and cuts those anew. What is left of each is a free
// slot.
static struct yield cut_gaps(struct page *page, size_t slot_size) {
    struct cuts starts = *page->cuts, free_starts = {0};
    take_free_slots(page, &starts, &free_starts);
    const size_t end = page_slots_end(page), base = page_start(page);
    struct yield yield = {.loan = base | SLOT_LIST_END};
    for (size_t at = 0, gap_end = 0; (at = cuts_next(&free_starts, gap_end, end)) < end;) {
        for (gap_end = cuts_next(&starts, at, end); at + slot_size <= gap_end; at += slot_size) {
            cuts_flip(&starts, at);
            slot_push(&yield.loan, (void *)(base + at));
            yield.count++;
        }
        if (at == gap_end) continue;
        cuts_flip(&starts, at);
        slot_push(&page->free, (void *)(base + at));
        if (gap_end - at > yield.largest_left) yield.largest_left = gap_end - at;
    }
    for (size_t i = 0; i < COUNT_OF(starts.words); i++)
        __atomic_store_n(&page->cuts->words[i], starts.words[i], __ATOMIC_RELAXED);
    return yield;
}

static size_t largest_bin_within(size_t size) {
    size_t rounded = size, bin = bin_for(&rounded);
    return bin - (rounded > size);
}

bool loan_take(struct heap *heap, struct page *page, size_t bin, size_t slot_size) {
    if (!page->cuts && !mix(page)) return false;
    struct yield yield = cut_gaps(page, slot_size);
    int64_t live = page_live(page);
    page_list_as_cut(heap, page, live + yield.count, largest_bin_within(yield.largest_left));
    if (!yield.count) return false;
    heap->loans[bin] = (struct loan){yield.loan, live + yield.count / 8};
    heap->supply[bin] = &heap->loans[bin].free;
    return true;
}

// Only slots that are left keep the page in this heap.
bool loan_end(struct heap *heap, size_t bin) {
    struct loan *loan = &heap->loans[bin];
    struct page *page = page_of((void *)loan->free);
    heap->supply[bin] = &no_page.free;
    if (page->heap != heap) return true;
    int64_t live = page_live(page);
    if (loan->free & SLOT_LIST_END) return live <= loan->live_if_short_lived;
    for (; !(loan->free & SLOT_LIST_END); live--) {
        struct slot *slot = (void *)loan->free;
        loan->free = slot_next(slot);
        slot_push(&page->free, slot);
    }
    page_list_by_use(heap, page, live);
    return false;
}
