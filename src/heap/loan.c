#include "heap/loan.h"

#include "base/memory.h"
#include "heap/cuts.h"
#include "heap/lists.h"

enum { SLOTS_WORTH_A_GAP = 2, MOST_SCATTER = 2048 };

// The newest page of a list is left alone: it may be in the middle of emptying.
static struct page *settled(struct page *list) {
    return list && !CHECKING ? list->links[BY_USE].next : list;
}

// Mixing slows a page down, so its mean gap must hold a slot.
static struct page *find_worth_mixing(struct page *page, size_t slot_size) {
    enum { MOST_TRIED = 8 };
    for (int tried = 0; page && tried < MOST_TRIED; tried++, page = page->links[BY_USE].next) {
        size_t live = page_live(page);
        if ((page->capacity - live) * page->slot_size >= (live + 1) * slot_size) return page;
    }
    return NULL;
}

struct page *loan_find_mixed(struct heap *heap, size_t bin, [[maybe_unused]] size_t slot_size) {
    struct page *page = NULL;
    for (size_t each = bin; !page && each < HEAP_BINS; each++)
        page = heap->lists[LIST_WITH_GAP + each];
    if (!page) page = settled(heap->lists[LIST_THINNED]);
    return page;
}

struct page *loan_find_unmixed(struct heap *heap, [[maybe_unused]] size_t bin, size_t slot_size) {
    struct page *page = NULL;
    for (size_t each = 1; !page && each < HEAP_BINS; each++)
        page = find_worth_mixing(settled(heap->lists[LIST_SPARSE + each]), slot_size);
    return page;
}

static bool mix(struct page *page) {
    struct cuts *cuts = memory_try_zeroed(sizeof *cuts);
    if (!cuts) return false;
    for (size_t at = 0; at < page_slots_end(page); at += page->slot_size) cuts_flip(cuts, at);
    page->largest_lent = SLOT_ALIGNMENT;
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
    size_t count, gaps, largest_left; // `gaps` counts those that gave a slot
};

// Joins neighbouring free slots into gaps, and cuts those anew. The rest of a gap is a free slot.
static struct yield cut_gaps(struct page *page, size_t slot_size) {
    struct cuts starts = *page->cuts, free_starts = {};
    take_free_slots(page, &starts, &free_starts);
    const size_t end = page_slots_end(page), base = page_start(page);
    struct yield yield = {.loan = base | SLOT_LIST_END};
    for (size_t at = 0, gap_end = 0; (at = cuts_next(&free_starts, gap_end, end)) < end;) {
        gap_end = cuts_next(&starts, at, end);
        yield.gaps += at + slot_size <= gap_end;
        for (; at + slot_size <= gap_end; at += slot_size) {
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

// Frees are counted, not measured. A page is worth another look after an eighth of its objects, or
// as many as may have held a quarter of it.
static int64_t frees_until_thinned(const struct page *page, int64_t live) {
    int64_t eighth = (live + 7) / 8, largest = PAGE_BYTES / 4 / page->largest_lent;
    return eighth < largest ? eighth : largest;
}

// Sums how far a bin's loans fall short of repaying the cost of their gaps.
static void note_scatter(struct loan *loan, struct yield yield) {
    int32_t scatter = loan->scatter + SLOTS_WORTH_A_GAP * (int)yield.gaps - (int)yield.count;
    loan->scatter = scatter < 0 ? 0 : scatter < 2 * MOST_SCATTER ? scatter : 2 * MOST_SCATTER;
}

bool loan_take(struct heap *heap, struct page *page, size_t bin, size_t slot_size) {
    bool was_thinned = page->list == LIST_THINNED;
    if (!page->cuts && !mix(page)) return false;
    struct yield yield = cut_gaps(page, slot_size);
    if (yield.count && slot_size > page->largest_lent) page->largest_lent = slot_size;
    int64_t live = page_live(page), with_loan = live + yield.count;
    page_list(heap, page, LIST_WITH_GAP + largest_bin_within(yield.largest_left), with_loan,
              with_loan - frees_until_thinned(page, with_loan));
    if (!yield.count) return false;
    struct loan *loan = &heap->loans[bin];
    loan->free = yield.loan;
    loan->live_if_short_lived = live + yield.count / 8;
    if (was_thinned) note_scatter(loan, yield);
    heap->supply[bin] = &loan->free;
    return true;
}

// Only slots that are left keep the page in this heap.
bool loan_end(struct heap *heap, size_t bin) {
    struct loan *loan = &heap->loans[bin];
    struct page *page = page_of((void *)loan->free);
    heap->supply[bin] = &no_page.free;
    if (page->heap != heap) return true;
    int64_t live = page_live(page);
    if (loan->free & SLOT_LIST_END)
        return loan->scatter > MOST_SCATTER || live <= loan->live_if_short_lived;
    for (; !(loan->free & SLOT_LIST_END); live--) {
        struct slot *slot = (void *)loan->free;
        loan->free = slot_next(slot);
        slot_push(&page->free, slot);
    }
    page_list_by_use(heap, page, live);
    return false;
}
