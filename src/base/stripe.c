#include "base/stripe.h"

#include "base/thread.h"

// Lives on the stack of the thread that holds it.
struct pin {
    struct pin *next; // older
    const void *object;
    uintptr_t thread;
    struct stripe *stripe;
    enum lock_rank rank;
    bool awaited;
};

static void unpin(struct pin *pin) {
    lock_acquire(&pin->stripe->lock, pin->rank);
    struct pin **link = &pin->stripe->pins;
    while (*link != pin) link = &(*link)->next;
    *link = pin->next;
    lock_release(&pin->stripe->lock, pin->rank);
}

void *stripe_unlock_and_call(struct stripe *stripe, enum lock_rank rank, void *(*call)(void *),
                             void *object) {
    CLEANUP(unpin) struct pin pin = {stripe->pins, object, thread_identity(), stripe, rank, false};
    stripe->pins = &pin;
    lock_release(&stripe->lock, rank);
    return call(object);
}

// Pins made after the wait began do not count, or a stream of readers could prolong it for ever.
static bool is_awaited(struct stripe *stripe, const void *object, bool first_look) {
    bool found = false;
    for (struct pin *pin = stripe->pins; pin; pin = pin->next) {
        if (pin->object != object || pin->thread == thread_identity()) continue;
        pin->awaited |= first_look;
        found |= pin->awaited;
    }
    return found;
}

SPARES_REGISTERS SLOW void stripe_wait_for_pins(struct stripe *stripe, enum lock_rank rank,
                                                const void *object) {
    for (unsigned attempts = 0; is_awaited(stripe, object, attempts == 0);) {
        lock_release(&stripe->lock, rank);
        lock_back_off(&attempts);
        lock_acquire(&stripe->lock, rank);
    }
}

static void drop_pins_of_vanished_threads(struct stripe *stripe) {
    for (struct pin **link = &stripe->pins; *link;) {
        if ((*link)->thread == thread_identity())
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
}

void stripes_fork(struct stripes *stripes, enum lock_rank rank, enum fork_phase phase) {
    for (struct stripe *stripe = stripes->all; stripe < stripes->all + STRIPE_COUNT; stripe++) {
        if (phase == FORK_CHILD) drop_pins_of_vanished_threads(stripe);
        lock_around_fork(&stripe->lock, rank, phase);
    }
}
