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

// A release by the page's owner of an object whose inline count is at most 1.
void object_deallocate_as_owner(id object, uintptr_t state);

// The first tier, after bias_is_mine. `isa` saves loading the word again where it is the state.

FAST uintptr_t owned_state(id object, uintptr_t isa) {
    return ABI_PACKS_ISA ? isa
                         : atomic_load_explicit(state_word_in_heap(object), memory_order_relaxed);
}

FAST bool increment_as_owner(id object, uintptr_t isa) {
    uintptr_t state = owned_state(object, isa);
    if (unlikely(!state_can_increment(state))) return false;
    return bias_store(object, state_word_in_heap(object), state + STATE_ONE);
}

// With one reference and none weak, no other thread can know of it; and no code will see it.
FAST bool try_free_directly(id object, uintptr_t state, uint32_t class_flags) {
    if (unlikely(!(class_flags & CLASS_FREES_DIRECTLY)) ||
        unlikely(!state_is_sole_and_plain(state)))
        return false;
    heap_free_to_own_page(page_of(object), object);
    return true;
}

// `expects_last` only says which case should run straight through.
FAST void release_as_owner(id object, uintptr_t isa, uint32_t class_flags, bool expects_last) {
    uintptr_t state = owned_state(object, isa);
    if (expects_last && likely(try_free_directly(object, state, class_flags))) return;
    if (unlikely(state_count(state) <= 1)) {
        if (expects_last || !try_free_directly(object, state, class_flags))
            object_deallocate_as_owner(object, state);
    } else if (!bias_store(object, state_word_in_heap(object), state - STATE_ONE)) {
        refcount_release_shared(object);
    }
}

FAST id rootRetain(id object) {
    PROBE(PROBE_RETAIN, object, 0, 0);
    if (bias_is_mine(object) && increment_as_owner(object, isa_load(object))) return object;
    return refcount_retain_shared(object);
}

FAST void rootRelease(id object) {
    PROBE(PROBE_RELEASE, object, 0, 0);
    if (!bias_is_mine(object)) return refcount_release_shared(object);
    uintptr_t isa = isa_load(object);
    release_as_owner(object, isa, class_flags(isa_class(isa)), false);
}

// These take any object, and honour overrides.

id retain_unowned(id object);
void release_unowned(id object);

FAST bool refcount_try_retain_as_owner(id object) {
    if (!bias_is_mine(object)) return false;
    uintptr_t isa = isa_load(object);
    if (unlikely(!(class_flags(isa_class(isa)) & CLASS_DEFAULT_RR))) return false;
    KEEP_APART();
    return increment_as_owner(object, isa);
}

FAST id retain(id object) {
    if (unlikely(!object)) return nil;
    return !PROBES && likely(refcount_try_retain_as_owner(object)) ? object
                                                                   : retain_unowned(object);
}

// For an object that is not nil.
FAST void release_expecting(id object, bool expects_last) {
    if (PROBES || !bias_is_mine(object)) return release_unowned(object);
    uintptr_t isa = isa_load(object);
    uint32_t flags = class_flags(isa_class(isa));
    if (unlikely(!(flags & CLASS_DEFAULT_RR))) return release_unowned(object);
    release_as_owner(object, isa, flags, expects_last);
}

FAST void release(id object) {
    if (likely(object)) release_expecting(object, false);
}

// Retains an object that was read from a place which the stripe guards, and unlocks. Whoever takes
// an object out of that place must unlock with stripe_unlock_unpinned before releasing it.
id retain_custom_and_unlock(id object, struct stripe *stripe, enum lock_rank rank);

FAST id retain_and_unlock(id object, struct stripe *stripe, enum lock_rank rank) {
    if ((PROBES || unlikely(!refcount_try_retain_as_owner(object))) && has_isa(object)) {
        if (unlikely(!(class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR)))
            return retain_custom_and_unlock(object, stripe, rank);
        rootRetain(object);
    }
    lock_release(&stripe->lock, rank);
    return object;
}
