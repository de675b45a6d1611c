// Memory for objects: a slab heap for each thread, and calloc for all that it cannot hold.
//
// A heap has, for each size, one current page that it allocates from, or a loan. Its thread
// allocates and frees there without atomics. Other threads push what they free on the page's
// `returned` list, and the heap collects it when it next runs out. If that is the end of the page's
// objects, they put it in the pool themselves: its thread may be asleep.
#pragma once

#include "base/entry.h"
#include "heap/page.h"
#include "heap/slot.h"

#include <string.h>

enum {
    HEAP_LARGEST_DIRECT = 256, // up to here each multiple of 16 has a bin; then 8 to a doubling
    HEAP_LARGEST_SLOT = 8192,
    HEAP_BINS = 1 + 16 + 5 * 8,
};

// Where a page is. Three of these start a run of lists, one for each bin. See lists.h.
enum {
    LIST_FULL,
    LIST_THINNED,
    LIST_PARTIAL,
    LIST_SPARSE = LIST_PARTIAL + HEAP_BINS,
    LIST_WITH_GAP = LIST_SPARSE + HEAP_BINS,
    HEAP_LISTS = LIST_WITH_GAP + HEAP_BINS,
    LIST_NONE = HEAP_LISTS, // it is current
};

struct heap {
    // Its thread's alone. A bin's supply is the free list of its current page or of its loan, or
    // else an empty one.
    uintptr_t *supply[HEAP_BINS];
    struct loan {
        uintptr_t free;
        int32_t live_if_short_lived; // on its page, once it is used up
        int32_t scatter;             // of this one and those before it
    } loans[HEAP_BINS];

    alignas(CACHE_LINE) lock_t lock; // guards the lists
    struct page *pending;            // pages whose `returned` list is not empty
    struct page *lists[HEAP_LISTS];
    bool has_vanished; // its thread did, in a fork
    struct heap *next, *next_idle;
    uintptr_t bias_token;
};

// Never null: until a thread first needs a heap of its own, it has one with no pages.
PER_THREAD(struct heap *) thread_heap;

// `tombstone` is the word that marks a free slot.
void heap_start(uintptr_t tombstone);
void heap_fork(enum fork_phase phase);

// These give zeroed memory, or null. `size` is a multiple of `alignment`, which is at least 16.
void *heap_allocate(size_t size, size_t alignment);
void *heap_allocate_from_system(size_t size, size_t alignment);

// Sizes up to 64 take no loop and no branch: some of the four stores coincide.
FAST void heap_zero_slot(char *slot, size_t size) {
    if (unlikely(size > 64))
        for (size_t at = 16; at < size; at += 16) {
            memset(slot + at, 0, 16);
            __asm__("" : "+r"(at)); // keeps the loop from becoming a call
        }
    size_t last = size - 16, middle = size / 2 & ~(size_t)15;
    memset(slot + last, 0, 16);
    memset(slot + middle, 0, 16);
    memset(slot + (last - middle), 0, 16);
    memset(slot, 0, 16);
}

// The fast path of heap_allocate, for sizes up to HEAP_LARGEST_DIRECT. Null means only "not now".
FAST void *heap_try_allocate(size_t size) {
    uintptr_t *supply = thread_heap->supply[size / SLOT_ALIGNMENT];
    if (unlikely(*supply & SLOT_LIST_END)) return NULL;
    struct slot *slot = (struct slot *)*supply;
    if (!slot) unreachable();
    if (unlikely(slot_is_damaged(slot))) return NULL;
    *supply = slot_next(slot);
    heap_zero_slot((char *)slot, size);
    if (!range_contains(slot)) unreachable();
    return slot;
}

// The same for heap_allocate_from_system.
void *heap_try_allocate_from_system(size_t size);

void heap_free_elsewhere(void *memory);
void heap_relist(struct page *page);

// True if the page must now be passed to heap_relist.
FAST bool heap_put_on_own_page(struct page *page, void *memory) {
    slot_push(&page->free, memory);
    // Release, and last: from this another thread may learn that the page is its to close.
    int64_t countdown = atomic_load_explicit(&page->countdown, memory_order_relaxed) - 1;
    atomic_store_explicit(&page->countdown, countdown, memory_order_release);
    return unlikely(countdown == 0);
}

FAST void heap_free_to_own_page(struct page *page, void *memory) {
    if (heap_put_on_own_page(page, memory)) heap_relist(page);
}

// Relaxed: only this thread makes a page its own, or gives it up.
FAST bool heap_owns(const struct page *page) {
    return likely(atomic_load_explicit(&page->heap, memory_order_relaxed) == thread_heap);
}

// Takes memory of either kind, from any thread. The caller has seen that it holds no tombstone.
FAST void heap_free(void *memory) {
    if (likely(range_contains(memory)) && heap_owns(page_of(memory)))
        return heap_free_to_own_page(page_of(memory), memory);
    heap_free_elsewhere(memory);
}

// For memory in the range that is in use. Any thread may ask.
size_t heap_slot_size(const void *memory);

// Visits each slot in use, but no calloc memory. Other threads must not allocate or free meanwhile.
void heap_walk(void (*visit)(void *memory, size_t size, void *context), void *context);
