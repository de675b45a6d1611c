// Owner-biased words: the gate through which every change to a live object's state word passes.
//
// A page is owned by a heap, being revoked, or shared. The owner's thread checks that it owns the
// page and stores the word in one restartable sequence, with no atomic. Any other thread first
// revokes: it marks the page, has the kernel restart every running sequence, and then uses
// compare-and-swap, as all do from then on. The owner may use compare-and-swap at any time. Only an
// empty page is biased again.
#pragma once

#include "cpu.h"
#include "heap/heap.h"

// Any odd value means revoking, and any other is the owner's heap.
enum { BIAS_SHARED = 0, BIAS_REVOKING = 1 };

// If this is true, the page has been this thread's since before any of its objects was made.
FAST bool bias_is_mine(const void *object) {
    return CPU_HAS_RESTARTABLE_STORE && likely(range_contains(object)) &&
           likely(atomic_load_explicit(&page_of(object)->bias, memory_order_relaxed) ==
                  (uintptr_t)thread_heap);
}

// Stores a value that was computed from the word, if this thread still owns the object's page: then
// no other thread has written the word since. Release ordering comes with the target.
FAST bool bias_try_store(const void *object, atomic_uintptr_t *word, uintptr_t value) {
    (void)word, (void)value;
    return bias_is_mine(object) && cpu_restartable_store(word, value, &page_of(object)->bias,
                                                         (uintptr_t)thread_heap, range.rseq_offset);
}

// Whether another thread may be storing to the object's word without atomics.
FAST bool bias_is_foreign(const void *object) {
    if (!CPU_HAS_RESTARTABLE_STORE || !range_contains(object)) return false;
    // Acquire: a page is marked shared after the barrier that flushed its owner's stores.
    uintptr_t bias = atomic_load_explicit(&page_of(object)->bias, memory_order_acquire);
    return bias != BIAS_SHARED && bias != (uintptr_t)thread_heap;
}

void bias_revoke(struct page *page);

// After this, bias_swap is safe on the object's word.
FAST void bias_share(const void *object) {
    if (unlikely(bias_is_foreign(object))) bias_revoke(page_of(object));
}

// Compare-and-swap, or a plain store while the process has one thread.
FAST bool bias_swap(atomic_uintptr_t *word, uintptr_t *expected, uintptr_t value,
                    memory_order order) {
    if (*range.single_threaded) {
        atomic_store_explicit(word, value, memory_order_relaxed);
        return true;
    }
    return atomic_compare_exchange_strong_explicit(word, expected, value, order,
                                                   memory_order_relaxed);
}

void bias_start(void);
void bias_fork_child(void);

// By the heap's thread, for a page that it opens and for one that it abandons.
void bias_claim_empty_page(struct page *page, struct heap *heap);
void bias_give_up(struct page *page);
