// Inside the heap: how pages move between a heap's lists.
//
// A page is current, full or partial. A full page turns partial once an eighth of it is free, so
// that it is worth making current; a partial page goes back to the pool once all of it is. Its
// `countdown` is the number of frees until then. These need the heap's lock, unless they say not.
#pragma once

#include "heap/heap.h"

// Stands in the bins that have no page.
INTERNAL struct page no_page;

// An empty page from the pool, set up for a bin; null if there is none.
struct page *page_open(struct heap *heap, size_t bin, size_t slot_size);

// Puts more of a page's untouched slots on its empty free list. False if there are none.
// Needs no lock.
bool page_carve(struct page *page);

void page_make_current(struct heap *heap, struct page *page);

// Takes a page out of its bin, and puts it where its number of live objects says.
void page_set_aside(struct heap *heap, struct page *page);

// Moves a partial or full page to another heap. Needs both locks.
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
