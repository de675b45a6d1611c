// Inside the heap: lending the gaps between a page's survivors to objects of another size.
//
// A page that has lent is mixed until it empties: its slots differ in size, and its `cuts` say
// where each starts. It is never current, since its free list takes slots of any size. A bin
// allocates from a loan instead: a list cut from that page's gaps, whose slots count as live. A
// loan is aligned only to 16. These are for the heap's thread, with the heap's lock.
#pragma once

#include "heap/heap.h"

// Each gives a page that may have a gap for a slot of this bin, or null.
struct page *loan_find_mixed(struct heap *heap, size_t bin, size_t slot_size);
struct page *loan_find_unmixed(struct heap *heap, size_t bin, size_t slot_size);

// Supplies the bin, which has no supply, from the page's gaps. False if none is large enough.
bool loan_take(struct heap *heap, struct page *page, size_t bin, size_t slot_size);

// Returns what is left of the bin's loan. True if its objects seem to be replacing each other, not
// growing in number: nearly all have died already, or they took scattered single slots. They are
// then much faster on a page of their own.
bool loan_end(struct heap *heap, size_t bin);
