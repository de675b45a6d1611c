// The runtime's one kind of lock: one atomic to take, a plain store to give back. No user code runs
// under one, so waits are short: a waiter spins, then yields, then naps. All zero is unlocked.
//
// While only one thread has ever taken the locks of a rank, it takes them with a plain store too.
// The second thread to come ends that for good, at the cost of one barrier.
#pragma once

#include "base/barrier.h"
#include "base/sanitizer.h"
#include "base/thread.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    atomic_uint held;
    atomic_uint starving; // how many have waited long; all others then stand back
} lock_t;

// A thread takes locks in this order. Two of one rank are taken by rising address. The checking
// build verifies both.
enum lock_rank {
    LOCK_CLASSES,
    LOCK_SELECTORS,
    LOCK_PROPERTY,
    LOCK_ASSOCIATION,
    LOCK_WEAK,
    LOCK_COUNT,
    LOCK_SYNC,
    LOCK_THREAD_HEAP,
    LOCK_ORPHANS,
    LOCK_PAGES,
    LOCK_LEAF, // nothing is taken under it
    LOCK_RANKS
};

enum { LOCK_SHARED, LOCK_UNUSED, LOCK_BEING_SHARED };

struct rank_users {
    alignas(CACHE_LINE) atomic_uintptr_t sole; // a thread's identity, or one of the above
    atomic_bool is_taking;                     // only that thread writes this
};
INTERNAL struct rank_users lock_users[LOCK_RANKS];

// Needs barrier_is_ready, and that no other thread has used a lock.
void lock_allow_sole_users(void);

SPARES_REGISTERS void lock_wait(lock_t *lock, enum lock_rank rank);
void lock_check_acquire(lock_t *lock, enum lock_rank rank);
void lock_check_release(enum lock_rank rank);

// One step of waiting for another thread. `*attempts` starts at 0.
void lock_back_off(unsigned *attempts);

// For the thread that has just seen that it is the sole user. False if it no longer is.
FAST bool lock_take_alone(lock_t *lock, struct rank_users *users, uintptr_t self) {
    atomic_store_explicit(&users->is_taking, true, memory_order_relaxed);
    barrier_point();
    bool is_alone = atomic_load_explicit(&users->sole, memory_order_relaxed) == self;
    if (likely(is_alone)) atomic_store_explicit(&lock->held, 1, memory_order_relaxed);
    atomic_store_explicit(&users->is_taking, false, memory_order_release);
    return is_alone;
}

FAST void lock_acquire(lock_t *lock, enum lock_rank rank) {
    if (CHECKING) lock_check_acquire(lock, rank);
    // Acquire: a rank is marked as shared after its sole user's last plain store.
    uintptr_t sole = atomic_load_explicit(&lock_users[rank].sole, memory_order_acquire);
    if (sole == thread_identity() && likely(lock_take_alone(lock, &lock_users[rank], sole))) return;
    bool must_look = sole | atomic_load_explicit(&lock->starving, memory_order_relaxed) |
                     (MAY_BE_WATCHED ? (uintptr_t)__tsan_acquire : 0);
    if (unlikely(must_look) ||
        unlikely(atomic_exchange_explicit(&lock->held, 1, memory_order_acquire)))
        lock_wait(lock, rank);
}

FAST void lock_release(lock_t *lock, enum lock_rank rank) {
    if (CHECKING) lock_check_release(rank);
    sanitizer_release(lock);
    atomic_store_explicit(&lock->held, 0, memory_order_release);
}

// The moments of a fork. Each module that has locks or per-thread state handles all three.
enum fork_phase { FORK_PREPARE, FORK_PARENT, FORK_CHILD };

// In the child, this must come before any lock is taken.
void lock_users_fork(enum fork_phase phase);

// Holds the lock across a fork.
static inline void lock_around_fork(lock_t *lock, enum lock_rank rank, enum fork_phase phase) {
    if (phase == FORK_CHILD) lock->starving = 0;
    if (phase == FORK_PREPARE)
        lock_acquire(lock, rank);
    else
        lock_release(lock, rank);
}
