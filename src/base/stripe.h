// Striped locks: an address picks one of many locks, each with a map for what it guards.
//
// User code never runs under a lock. To call an object's own -retain safely, a reader pins the
// object and unlocks; whoever takes the object out of the guarded place waits for its pins to go.
#pragma once

#include "base/address_map.h"
#include "base/lock.h"

#include <stdint.h>

enum { STRIPE_COUNT = CHECKING ? 1 : 128 };

struct stripe {
    alignas(CACHE_LINE) lock_t lock;
    struct pin *pins;
    struct address_map *map;
};

struct stripes {
    struct stripe all[STRIPE_COUNT];
};

// Close neighbours share a stripe, so that a thread working through its own objects stays on one
// cache line for a while.
FAST struct stripe *stripe_for(struct stripes *stripes, const void *address) {
    uint32_t mixed = (uint32_t)((uintptr_t)address >> 9) * 0x9e3779b1U;
    return &stripes->all[(mixed >> 24) % STRIPE_COUNT];
}

FAST struct stripe *stripe_lock(struct stripes *stripes, const void *address, enum lock_rank rank) {
    struct stripe *stripe = stripe_for(stripes, address);
    lock_acquire(&stripe->lock, rank);
    return stripe;
}

// The two may be the same.
FAST void stripe_lock_both(struct stripe *a, struct stripe *b, enum lock_rank rank) {
    lock_acquire(&(a < b ? a : b)->lock, rank);
    if (a != b) lock_acquire(&(a < b ? b : a)->lock, rank);
}

FAST void stripe_unlock_both(struct stripe *a, struct stripe *b, enum lock_rank rank) {
    lock_release(&a->lock, rank);
    if (a != b) lock_release(&b->lock, rank);
}

// Unlocks the stripe, and returns `call(object)`, during which the object is pinned.
void *stripe_unlock_and_call(struct stripe *stripe, enum lock_rank rank, void *(*call)(void *),
                             void *object);

SPARES_REGISTERS void stripe_wait_for_pins(struct stripe *stripe, enum lock_rank rank,
                                           const void *object);

// Unlocks the stripe once no other thread has `object` pinned.
FAST void stripe_unlock_unpinned(struct stripe *stripe, enum lock_rank rank, const void *object) {
    if (unlikely(stripe->pins)) stripe_wait_for_pins(stripe, rank, object);
    lock_release(&stripe->lock, rank);
}

void stripes_fork(struct stripes *stripes, enum lock_rank rank, enum fork_phase phase);
