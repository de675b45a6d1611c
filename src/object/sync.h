// The locks of @synchronized.
//
// An address picks a bucket. While one thread holds one object's lock there and nobody waits, the
// bucket is thin: its word holds that thread and its depth. Otherwise the word is SYNC_INFLATED,
// and the bucket's lock guards a map of monitors. The object is never read.
//
// Entering is one compare-and-swap. The holder then changes the word with plain stores, through a
// gate. The first thread to inflate the bucket under another's hands closes that gate, so a process
// pays for at most one barrier in each bucket.
#pragma once

#include "base/address_map.h"
#include "base/lock.h"
#include "base/thread.h"
#include "heap/bias.h"

#include <objc/objc.h>

enum { SYNC_BUCKET_BITS = 8, SYNC_BUCKETS = CHECKING ? 1 : 1 << SYNC_BUCKET_BITS };

// A thin word is a thread's identity above the number of times that it has entered again.
enum { SYNC_INFLATED = 1, SYNC_THREAD_SHIFT = 8 };

struct sync_bucket {
    _Alignas(CACHE_LINE) atomic_uintptr_t word;
    // Whose lock is held thinly. The holder sets it just after taking the word, and clears it just
    // before giving that up. Relaxed: the word's swaps order it.
    _Atomic(id) object;
    bias_gate gate; // closed under the lock
    lock_t lock;
    struct address_map *monitors;
};
INTERNAL struct sync_bucket sync_buckets[SYNC_BUCKETS];

FAST struct sync_bucket *sync_bucket_for(id object) {
    return &sync_buckets[((uintptr_t)object * 0x9e3779b97f4a7c15 >> (64 - SYNC_BUCKET_BITS)) %
                         SYNC_BUCKETS];
}

FAST uintptr_t sync_own_word(void) { return thread_identity() << SYNC_THREAD_SHIFT; }

FAST bool sync_swap(struct sync_bucket *bucket, uintptr_t old, uintptr_t new) {
    return atomic_compare_exchange_strong_explicit(&bucket->word, &old, new, memory_order_acq_rel,
                                                   memory_order_relaxed);
}

// For the thread that has just seen its own `held` in the word. False if the bucket has inflated.
FAST bool sync_change_held(struct sync_bucket *bucket, uintptr_t held, uintptr_t new) {
    return bias_store_through(&bucket->gate, &bucket->word, new) || sync_swap(bucket, held, new);
}

FAST id sync_thin_object(struct sync_bucket *bucket) {
    return atomic_load_explicit(&bucket->object, memory_order_relaxed);
}

FAST void sync_set_thin_object(struct sync_bucket *bucket, id object) {
    atomic_store_explicit(&bucket->object, object, memory_order_relaxed);
}

// Under TSan every bucket inflates, so that it sees the bucket's lock.
FAST bool sync_try_enter_vacant(struct sync_bucket *bucket, id object) {
    if (sanitizer_watches_threads() || unlikely(!sync_swap(bucket, 0, sync_own_word())))
        return false;
    sync_set_thin_object(bucket, object);
    return true;
}

int sync_enter_slowly(struct sync_bucket *bucket, id object);
int sync_exit_slowly(struct sync_bucket *bucket, id object);

void sync_fork(enum fork_phase phase);
