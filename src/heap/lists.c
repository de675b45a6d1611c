#include "heap/lists.h"

#include "abi.h"
#include "base/fatal.h"
#include "heap/bias.h"

#include <stdlib.h>

enum { CARVED_AT_ONCE = 4096 }; // bytes: untouched memory is not resident
enum { COLOURS = 31 };

struct page no_page = {.free = SLOT_LIST_END};

#define DAMAGE                                                                                     \
    "the object at %p was written to after it was deallocated; run with OBJC_ZOMBIES=YES, or "     \
    "build with -fsanitize=address, to find where"

void slot_report_damage(const struct slot *slot) { fatal(DAMAGE, (const void *)slot); }

void slot_cut_list(struct slot *slot) {
    warn(DAMAGE, (void *)slot);
    slot_link(slot, (uintptr_t)slot | SLOT_LIST_END);
}

void page_open(struct heap *heap, struct page *page, size_t bin, size_t slot_size) {
    page->slot_size = slot_size;
    page->reciprocal = UINT32_MAX / slot_size + 1;
    page->capacity = PAGE_SLOT_BYTES / slot_size;
    page->bin = bin;
    page->free = page_start(page) | SLOT_LIST_END;
    page->carved = 0;
    atomic_store_explicit(&page->heap, heap, memory_order_release); // the heap may be new
    bias_claim_empty_page(page);
}

// Short-lived objects keep reusing the head of a list. If that were every page's first slot, those
// of all sizes would compete for one set of the processor's cache.
static size_t next_colour(void) {
    static atomic_uint latest; // relaxed, and a lost update does no harm
    unsigned colour = atomic_load_explicit(&latest, memory_order_relaxed) + 1;
    atomic_store_explicit(&latest, colour, memory_order_relaxed);
    return colour % COLOURS;
}

bool page_carve(struct page *page) {
    size_t size = page->slot_size, left = page->capacity - page->carved;
    size_t count = ((uint64_t)CARVED_AT_ONCE * page->reciprocal >> 32) + (size > CARVED_AT_ONCE);
    if (count > left) count = left;
    if (!count) return false;
    uintptr_t first = page_start(page) + page->carved * size, last = first + (count - 1) * size;
    const uintptr_t tombstone = range.tombstone, step = size * range.link_factor;
    uintptr_t link = first * range.link_factor;
    for (uintptr_t slot = first; slot < last; slot += size)
        *(struct slot *)slot = (struct slot){tombstone, link += step};
    uintptr_t head = first + (page->carved ? 0 : next_colour() % count * size);
    slot_link((struct slot *)last, first);
    slot_link((struct slot *)(head == first ? last : head - size), page->free);
    page->free = head;
    page->carved += count;
    return true;
}

static void unlink_page(struct page *page, enum link_kind kind) {
    struct page_link link = page->links[kind];
    if (!link.from) return;
    __atomic_store_n(link.from, link.next, __ATOMIC_RELAXED); // a head is also read with no lock
    if (link.next) link.next->links[kind].from = link.from;
    page->links[kind].from = NULL;
}

static void link_page(struct page *page, enum link_kind kind, struct page **head) {
    page->links[kind] = (struct page_link){*head, head};
    if (*head) (*head)->links[kind].from = &page->links[kind].next;
    __atomic_store_n(head, page, __ATOMIC_RELAXED);
}

static void set_list(struct page *page, size_t list, int64_t live, int64_t floor) {
    unlink_page(page, BY_USE);
    atomic_store_explicit(&page->list, list, memory_order_relaxed);
    atomic_store_explicit(&page->floor, floor, memory_order_relaxed);
    atomic_store_explicit(&page->countdown, live - floor, memory_order_relaxed);
}

void page_list(struct heap *heap, struct page *page, size_t list, int64_t live, int64_t floor) {
    set_list(page, list, live, floor);
    link_page(page, BY_USE, &heap->lists[list]);
}

static void page_close(struct page *page) {
    unlink_page(page, BY_USE);
    for (int kind = 0; kind < PAGE_SIDE_KINDS; kind++) {
        free(atomic_load_explicit(&page->side[kind], memory_order_relaxed));
        atomic_store_explicit(&page->side[kind], NULL, memory_order_relaxed);
    }
    free(atomic_load_explicit(&page->cuts, memory_order_relaxed));
    atomic_store_explicit(&page->cuts, NULL, memory_order_relaxed);
    bias_give_up(page);
    page->slot_size = 0;
    atomic_store_explicit(&page->heap, NULL, memory_order_relaxed);
    page_give_back(page);
}

// A page that was never all carved does not turn sparse: only a free list can be lent.
void page_list_by_use(struct heap *heap, struct page *page, int64_t live) {
    int64_t most_for_partial = page->capacity - (page->capacity + 7) / 8;
    int64_t most_for_sparse = page->carved == page->capacity ? page->capacity / 4 : 0;
    if (!live)
        page_close(page);
    else if (page->cuts)
        page_list(heap, page, LIST_THINNED, live, 0);
    else if (live > most_for_partial)
        page_list(heap, page, LIST_FULL, live, most_for_partial);
    else if (live > most_for_sparse)
        page_list(heap, page, LIST_PARTIAL + page->bin, live, most_for_sparse);
    else
        page_list(heap, page, LIST_SPARSE + page->bin, live, 0);
}

static int64_t live_at(const struct page *page, int64_t countdown) {
    return (int64_t)((uint64_t)countdown + page->floor);
}

int64_t page_live(const struct page *page) { return live_at(page, page->countdown); }

void page_relist(struct page *page) { page_list_by_use(page->heap, page, page_live(page)); }

// Allocation counts nothing, so the current page's countdown must never run out.
void page_make_current(struct heap *heap, struct page *page) {
    set_list(page, LIST_NONE, INT64_MAX, 0);
    heap->supply[page->bin] = &page->free;
}

void page_set_aside(struct heap *heap, struct page *page) {
    int64_t live = page->carved;
    for (uintptr_t slot = page->free; !(slot & SLOT_LIST_END); slot = slot_next((void *)slot))
        if (live-- == 0) slot_report_damage((void *)slot);
    heap->supply[page->bin] = &no_page.free;
    page_list_by_use(heap, page, live);
}

void page_hand_over(struct page *page, struct heap *heir) {
    atomic_store_explicit(&page->heap, heir, memory_order_release); // the heir may be new
    page_list(heir, page, page->list, page_live(page), page->floor);
}

// `returned` packs the offsets of its first and last slots with their number, so that the whole
// list is collected in one step.
enum { RETURNED_LAST_SHIFT = 16, RETURNED_COUNT_SHIFT = 32 };

// The slot counts as live until it is on the list, so until then the page cannot close.
unsigned page_return_slot(struct page *page, struct slot *slot) {
    uint64_t offset = (uint16_t)(uintptr_t)slot;
    uintptr_t start = (uintptr_t)slot - offset;
    int64_t live = page->list == LIST_NONE ? 0 : page_live(page); // only a hint
    uint64_t old = atomic_load_explicit(&page->returned, memory_order_relaxed), new;
    do {
        slot_link(slot, start + (uint16_t)old);
        new = old ? old - (uint16_t)old : offset << RETURNED_LAST_SHIFT;
        new += offset + (1ULL << RETURNED_COUNT_SHIFT);
    } while (!atomic_compare_exchange_weak_explicit(&page->returned, &old, new,
                                                    memory_order_release, memory_order_relaxed));
    return (old ? 0 : PAGE_IS_PENDING) |
           ((int64_t)(new >> RETURNED_COUNT_SHIFT) == live ? PAGE_MAY_BE_DEAD : 0);
}

void page_list_as_pending(struct heap *heap, struct page *page) {
    link_page(page, PENDING, &heap->pending);
}

// If its thread were freeing an object here, that one would count as live but not as returned. If
// the countdown has run out, that thread is on its way to relist the page.
void page_close_if_dead(struct page *page) {
    if (!page->links[PENDING].from || page->list == LIST_NONE) return;
    int64_t countdown = page->countdown, returned = page->returned >> RETURNED_COUNT_SHIFT;
    if (countdown == 0 || returned != live_at(page, countdown)) return;
    page->returned = 0;
    unlink_page(page, PENDING);
    page_close(page);
}

void pages_collect(struct heap *heap) {
    for (struct page *page; (page = heap->pending);) {
        unlink_page(page, PENDING);
        uint64_t returned = atomic_exchange_explicit(&page->returned, 0, memory_order_acquire);
        uintptr_t start = page_start(page);
        slot_link((void *)(start + (uint16_t)(returned >> RETURNED_LAST_SHIFT)), page->free);
        page->free = start + (uint16_t)returned;
        int64_t countdown = page->countdown - (int64_t)(returned >> RETURNED_COUNT_SHIFT);
        atomic_store_explicit(&page->countdown, countdown, memory_order_relaxed);
        if (countdown <= 0) page_relist(page);
    }
}
