// Reference counts. Each operation has three tiers: a plain store by the page's owner, inline; a
// compare-and-swap; and a change under the count lock, for overflow and for side-table states.
#pragma once

#include "base/probe.h"
#include "dispatch/lookup.h"
#include "object/state.h"

// The `root` operations are NSObject's own: they send nothing. Each takes an object with an isa.

id refcount_retain_shared(id object);
void refcount_release_shared(id object);

// False if the object is deallocating.
bool refcount_try_retain(id object);

// True if that was the last reference: the object is now deallocating.
bool refcount_release_was_zero(id object);

uintptr_t refcount_of(id object);

// Sends -dealloc, or does what it would, to an object whose count has reached 0.
void object_deallocate(id object);

// The first tier of a retain.
FAST bool refcount_try_retain_as_owner(id object) {
    atomic_uintptr_t *word = state_word_or_raw_isa(object);
    uintptr_t state = state_peek(word, memory_order_relaxed);
    return likely(state_can_increment(state)) && bias_try_store(object, word, state + STATE_ONE);
}

FAST id rootRetain(id object) {
    PROBE(PROBE_RETAIN, object, 0, 0);
    return likely(refcount_try_retain_as_owner(object)) ? object : refcount_retain_shared(object);
}

FAST void rootRelease(id object, uint32_t class_flags) {
    PROBE(PROBE_RELEASE, object, 0, 0);
    atomic_uintptr_t *word = state_word_or_raw_isa(object);
    // Acquire: if this is the last reference, other threads' uses come before the free.
    uintptr_t state = state_peek(word, memory_order_acquire);
    if (state_is_sole_and_plain(state) && likely(class_flags & CLASS_FREES_DIRECTLY))
        return heap_free(object); // no other thread can know of it, and no code will see it
    if (unlikely(!state_count(state))) return refcount_release_shared(object);
    if (likely(state_count(state) > 1)) {
        if (likely(bias_try_store(object, word, state - STATE_ONE))) return;
    } else if (!(state & STATE_HAS_SPILLED_COUNT) &&
               bias_try_store(object, word, state - STATE_ONE)) {
        return object_deallocate(object);
    }
    refcount_release_shared(object);
}

// These take any object, and honour overrides.

FAST id retain(id object) {
    if (!has_isa(object)) return object;
    if (likely(class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR)) return rootRetain(object);
    return send_message(object, selectors.retain);
}

FAST void release(id object) {
    if (!has_isa(object)) return;
    uint32_t flags = class_flags(isa_class_of(object));
    if (likely(flags & CLASS_DEFAULT_RR)) return rootRelease(object, flags);
    send_void_message(object, selectors.release);
}

// Retains an object that was read from a place which the stripe guards, and unlocks. Whoever takes
// an object out of that place must unlock with stripe_unlock_unpinned before releasing it.
id retain_custom_and_unlock(id object, struct stripe *stripe, enum lock_rank rank);

FAST id retain_and_unlock(id object, struct stripe *stripe, enum lock_rank rank) {
    if (has_isa(object)) {
        if (unlikely(!(class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR)))
            return retain_custom_and_unlock(object, stripe, rank);
        rootRetain(object);
    }
    lock_release(&stripe->lock, rank);
    return object;
}
