// Inside the heap: how pages move between a heap's lists.
//
// A page is current, full or partial. A full page turns partial once an eighth of it is free, so
// that it is worth making current; a partial page goes back to the pool once all of it is. Its
// `countdown` is the number of frees until then. Only a heap's thread calls these; for the orphans,
// whoever holds their lock.
#pragma once

#include "heap/heap.h"

// Stands in the bins that have no page.
INTERNAL struct page no_page;

// An empty page from the pool, set up for a bin; null if there is none.
struct page *page_open(struct heap *heap, size_t bin, size_t slot_size);

// Puts more of a page's untouched slots on its empty free list. False if there are none.
bool page_carve(struct page *page);

void page_make_current(struct heap *heap, struct page *page);

// Takes a page out of its bin, and puts it where its number of live objects says.
void page_set_aside(struct heap *heap, struct page *page);

// Moves a partial or full page to another heap. The caller holds the old heap's lock.
void page_hand_over(struct page *page, struct heap *heir);

// Puts a slot on the `returned` list. True if the caller must now list the page as pending.
bool page_return_slot(struct page *page, struct slot *slot);

// Moves the returned slots of a chain of pending pages to their free lists.
void pages_collect(struct page *pending);
