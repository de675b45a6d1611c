#include "base/lock.h"

#include "base/fatal.h"

#include <sched.h>
#include <stdint.h>

enum { SPINS = 6, YIELDS = 10, PATIENCE = SPINS + YIELDS + 1, NAP_NANOSECONDS = 50000 };

struct rank_users lock_users[LOCK_RANKS];

void lock_allow_sole_users(void) {
    for (int rank = 0; rank < LOCK_RANKS; rank++) lock_users[rank].sole = LOCK_UNUSED;
}

// A sole user may have vanished while taking a lock that the fork did not hold.
void lock_users_fork(enum fork_phase phase) {
    if (phase != FORK_CHILD) return;
    for (int rank = 0; rank < LOCK_RANKS; rank++) lock_users[rank].is_taking = false;
}

void lock_back_off(unsigned *attempts) {
    unsigned attempt = (*attempts)++;
    if (attempt < SPINS) {
        for (volatile unsigned delay = 16U << attempt; delay; delay = delay - 1) continue;
    } else if (attempt < SPINS + YIELDS) {
        sched_yield();
    } else {
        thread_nap(NAP_NANOSECONDS); // lets a holder of lower priority run
    }
}

// Afterwards this thread is the sole user, or there is none. Whoever finds the rank being shared
// imposes a barrier too, since the thread that began it may have vanished in a fork.
static void join(struct rank_users *users) {
    uintptr_t sole = users->sole, next;
    do {
        if (sole == LOCK_SHARED) return;
        next = sole == LOCK_UNUSED ? thread_identity() : LOCK_BEING_SHARED;
    } while (!atomic_compare_exchange_weak(&users->sole, &sole, next));
    if (next != LOCK_BEING_SHARED) return;
    barrier_impose();
    for (unsigned attempts = 0; users->is_taking;) lock_back_off(&attempts);
    users->sole = LOCK_SHARED;
}

// Without the count of the starving, a thread that retakes the lock in a loop could keep it from a
// napping one for ever. Relaxed: that count only decides who waits.
SPARES_REGISTERS SLOW void lock_wait(lock_t *lock, enum lock_rank rank) {
    join(&lock_users[rank]);
    unsigned attempts = 0;
    bool is_starving = false;
    while ((!is_starving && atomic_load_explicit(&lock->starving, memory_order_relaxed)) ||
           atomic_load_explicit(&lock->held, memory_order_relaxed) ||
           atomic_exchange_explicit(&lock->held, 1, memory_order_acquire)) {
        lock_back_off(&attempts);
        if (attempts == PATIENCE && !is_starving) {
            is_starving = true;
            lock->starving++;
            attempts = 0;
        }
    }
    if (is_starving) lock->starving--;
    sanitizer_acquire(lock);
}

#ifdef OBJCORE_CHECKING
static thread_local struct {
    uint16_t count[LOCK_RANKS];
    lock_t *latest[LOCK_RANKS];
} held;

void lock_check_acquire(lock_t *lock, enum lock_rank rank) {
    for (int later = rank + 1; later < LOCK_RANKS; later++)
        if (held.count[later]) fatal("lock order: rank %d taken under rank %d", rank, later);
    if (held.count[rank] && rank != LOCK_LEAF && lock <= held.latest[rank])
        fatal("lock order: two locks of rank %d taken by falling address", rank);
    held.count[rank]++;
    held.latest[rank] = lock;
}

void lock_check_release(enum lock_rank rank) {
    if (!held.count[rank]--) fatal("lock order: a lock of rank %d released but not held", rank);
}
#endif
