// The locks of @synchronized.
//
// An address picks a bucket. While one thread holds one object's lock there and nobody waits, the
// bucket is thin: its word holds that thread and its depth. Otherwise the word is SYNC_INFLATED,
// and the bucket's lock guards a map of monitors. The object is never read.
//
// Entering is one compare-and-swap. The holder then changes the word with plain stores, until the
// first time that another thread has to inflate the bucket under it. That costs one barrier.
#pragma once

#include "base/address_map.h"
#include "base/lock.h"
#include "base/thread.h"

#include <objc/objc.h>

enum { SYNC_BUCKET_BITS = 8, SYNC_BUCKETS = CHECKING ? 1 : 1 << SYNC_BUCKET_BITS };

// A thin word is a thread's identity above the number of times that it has entered again.
enum { SYNC_INFLATED = 1, SYNC_THREAD_SHIFT = 8 };

struct sync_bucket {
    alignas(CACHE_LINE) atomic_uintptr_t word;
    // Whose lock is held thinly. The holder sets it just after taking the word, and clears it while
    // it changes that. Release and acquire: whoever sees it set again sees the changed word.
    _Atomic(id) object;
    atomic_bool was_contended; // set under the lock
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

FAST id sync_thin_object(struct sync_bucket *bucket) {
    return atomic_load_explicit(&bucket->object, memory_order_acquire);
}

FAST void sync_set_thin_object(struct sync_bucket *bucket, id object) {
    atomic_store_explicit(&bucket->object, object, memory_order_release);
}

// For the thread that has just seen its own `held` in the word. False if the bucket has inflated.
FAST bool sync_change_held(struct sync_bucket *bucket, id object, uintptr_t held, uintptr_t new) {
    sync_set_thin_object(bucket, nil);
    barrier_point();
    bool is_changed = true;
    if (likely(barrier_is_ready) &&
        likely(!atomic_load_explicit(&bucket->was_contended, memory_order_relaxed)))
        atomic_store_explicit(&bucket->word, new, memory_order_release);
    else
        is_changed = sync_swap(bucket, held, new);
    if (new || unlikely(!is_changed)) sync_set_thin_object(bucket, object);
    return is_changed;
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
