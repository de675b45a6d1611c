// Inside the heap: how pages move between a heap's lists.
//
// A page that is not current is full, until an eighth of it is free and it is worth making current.
// It is then partial, until three quarters are; then sparse, until it is empty and goes back to the
// pool. A mixed page is listed by its largest gap, until enough of its objects have died to make
// that stale; then it is thinned. A page's `countdown` is the number of frees until it moves.
//
// These need the heap's lock, unless they say not.
#pragma once

#include "base/memory.h"
#include "heap/heap.h"

enum link_kind { BY_USE, PENDING };

// Stands in the bins that have no page.
INTERNAL struct page no_page;

// Rounds the size up to its bin's. A multiple of a power of two stays one, and so stays aligned.
FAST size_t bin_for(size_t *size) {
    if (*size <= HEAP_LARGEST_DIRECT) return *size / SLOT_ALIGNMENT;
    size_t step_shift = 63 - __builtin_clzl(*size - 1) - 3;
    *size = round_up(*size, 1UL << step_shift);
    return 8 * (step_shift - 4) + (*size >> step_shift);
}

// Sets a page from the pool up for a bin.
void page_open(struct heap *heap, struct page *page, size_t bin, size_t slot_size);

// Puts more of a page's untouched slots on its empty free list. False if there are none.
// Needs no lock.
bool page_carve(struct page *page);

void page_make_current(struct heap *heap, struct page *page);

// For a page that is not current. Lent slots count as live, and so do returned ones until they are
// collected.
int64_t page_live(const struct page *page);

// The page stays on that list until `floor` objects are left, which is fewer than `live`.
void page_list(struct heap *heap, struct page *page, size_t list, int64_t live, int64_t floor);

void page_list_by_use(struct heap *heap, struct page *page, int64_t live);

// Takes a page out of its bin, and puts it where its number of live objects says.
void page_set_aside(struct heap *heap, struct page *page);

// Moves a listed page to another heap. Needs both locks.
void page_hand_over(struct page *page, struct heap *heir);

// For a page whose countdown has run out.
void page_relist(struct page *page);

// Puts a slot on the `returned` list, with no lock. Returns what its heap must now be told.
enum { PAGE_IS_PENDING = 1, PAGE_MAY_BE_DEAD = 2 };
unsigned page_return_slot(struct page *page, struct slot *slot);

void page_list_as_pending(struct heap *heap, struct page *page);

// Gives a page to the pool if all its objects have been returned. Any thread may call this.
void page_close_if_dead(struct page *page);

// Moves the returned slots of the pending pages to their free lists. By the heap's thread.
void pages_collect(struct heap *heap);
