// Owner-biased words: the gate through which every change to a live object's state word passes.
//
// A page is owned by a thread, being revoked, or shared. The owner checks that it owns the page and
// stores the word in one restartable sequence, with no atomic. Any other thread first revokes: it
// marks the page, has the kernel restart every running sequence, and then uses compare-and-swap, as
// all do from then on. The owner may use compare-and-swap at any time. Only an empty page is biased
// again.
//
// One table, indexed by address, has an entry for each page that is not shared: the page's address,
// with its owner's token or a mark in the low bits. So a single comparison shows that a pointer is
// not nil, not tagged, in the heap, and this thread's. Pages 4 GiB apart compete for an entry, and
// the loser is shared.
#pragma once

#include "abi.h"
#include "base/entry.h"
#include "cpu.h"
#include "heap/page.h"

enum {
    BIAS_ENTRIES = 1 << 16,
    BIAS_TOKEN_STEP = 8,
    BIAS_NO_TOKEN = PAGE_BYTES - 3 * BIAS_TOKEN_STEP, // tokens lie below this, and marks above
};

INTERNAL atomic_uintptr_t bias_entries[BIAS_ENTRIES];
PER_THREAD(uintptr_t) bias_thread_token;

struct bias_settings {
    ptrdiff_t rseq_offset;
    const char *single_threaded;
};
INTERNAL struct bias_settings bias_settings;

FAST atomic_uintptr_t *bias_entry(const void *pointer) {
    return &bias_entries[(uint32_t)(uintptr_t)pointer >> PAGE_SHIFT_BITS];
}

// What the entry holds if this thread owns the page. No entry has tag bits set.
FAST uintptr_t bias_own_entry(const void *pointer) {
    return ((uintptr_t)pointer & (-(uintptr_t)PAGE_BYTES | ABI_TAG_MASK)) | bias_thread_token;
}

// For any pointer. If true, the page has been this thread's since before any of its objects was
// made, and is one of its heap's; `*ownership` is then what bias_store needs.
FAST bool bias_is_mine(const void *pointer, uintptr_t *ownership) {
    if (!CPU_HAS_RESTARTABLE_STORE) return false;
    *ownership = atomic_load_explicit(bias_entry(pointer), memory_order_relaxed);
    return likely(*ownership == bias_own_entry(pointer));
}

FAST bool bias_is_still_mine(const void *pointer, uintptr_t ownership) {
    return likely(atomic_load_explicit(bias_entry(pointer), memory_order_relaxed) == ownership);
}

// Stores a value that was computed from the word, if the `ownership` seen before that still holds:
// then no other thread has written the word since. The target's stores are releases.
FAST bool bias_store([[maybe_unused]] const void *object, [[maybe_unused]] uintptr_t ownership,
                     [[maybe_unused]] void *word, [[maybe_unused]] size_t size,
                     [[maybe_unused]] uintptr_t value) {
    return likely(cpu_restartable_store(word, value, size, bias_entry(object), ownership,
                                        bias_settings.rseq_offset));
}

// Whether another thread may be storing to the object's word without atomics.
FAST bool bias_is_foreign(const void *object) {
    if (!CPU_HAS_RESTARTABLE_STORE) return false;
    // Acquire: an entry is cleared after the barrier that flushed its owner's stores.
    uintptr_t entry = atomic_load_explicit(bias_entry(object), memory_order_acquire);
    return unlikely((entry ^ bias_own_entry(object)) - 1 < PAGE_BYTES - 1);
}

// A quicker test, which may also say no of a page that is shared. Acquire, as above.
FAST bool bias_is_surely_shared(const void *object) {
    return !CPU_HAS_RESTARTABLE_STORE ||
           likely(!atomic_load_explicit(bias_entry(object), memory_order_acquire));
}

SPARES_REGISTERS void bias_revoke(const void *object);

// After this, bias_swap is safe on the object's word.
FAST void bias_share(const void *object) {
    if (bias_is_foreign(object)) bias_revoke(object);
}

// Compare-and-swap, or a plain store while the process has one thread.
FAST bool bias_swap(state_word *word, uintptr_t *expected, uintptr_t value, memory_order order) {
    if (unlikely(*bias_settings.single_threaded)) {
        atomic_store_explicit(word, value, memory_order_relaxed);
        return true;
    }
    state_bits seen = *expected;
    bool is_swapped =
        atomic_compare_exchange_strong_explicit(word, &seen, value, order, memory_order_relaxed);
    *expected = seen;
    return is_swapped;
}

void bias_start(void);
void bias_fork_child(void);

// A token for a new heap. The caller serializes these.
uintptr_t bias_make_token(void);

// For a page that this thread opens, and for one that is closed or that this thread abandons.
void bias_claim_empty_page(const struct page *page);
void bias_give_up(const struct page *page);
