// Reference counts. Each operation has three tiers: a plain store by the page's owner, inline; a
// compare-and-swap; and a change under the count lock, for overflow and for side-table states.
#pragma once

#include "base/probe.h"
#include "dispatch/lookup.h"
#include "object/stack.h"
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
void object_deallocate_as_owner(id object, uintptr_t ownership, uintptr_t state);

// The same, if its class has CLASS_DESTRUCTS_DIRECTLY.
void object_destruct_as_owner(id object, uintptr_t ownership, uintptr_t state, Class cls);

// The first tier: an object on a page that this thread owns, as it was just now.
struct owned {
    id object;
    uintptr_t ownership, state;
    Class cls;
};

// For any pointer. False if this thread does not own its page.
FAST bool own(id object, struct owned *owned) {
    uintptr_t ownership;
    if (!bias_is_mine(object, &ownership)) return false;
    uintptr_t isa = isa_load(object), state = isa;
    if (!ABI_PACKS_ISA)
        state = atomic_load_explicit(state_word_in_heap(object), memory_order_relaxed);
    *owned = (struct owned){object, ownership, state, isa_class(isa)};
    return true;
}

// Each of these returns false if it has done nothing.

FAST bool owned_add(struct owned owned, int change) {
    return bias_store(owned.object, owned.ownership, state_word_in_heap(owned.object),
                      sizeof(state_word), owned.state + change * STATE_ONE);
}

FAST bool owned_increment(struct owned owned) {
    return likely(state_can_increment(owned.state)) && owned_add(owned, 1);
}

// Takes the count from 1 to 0.
FAST bool owned_drop_last(struct owned owned) {
    return likely(state_count(owned.state) == 1 && !(owned.state & STATE_HAS_SPILLED_COUNT)) &&
           owned_add(owned, -1);
}

// With one reference and none weak, no other thread can know of it; and no code will see it.
FAST bool owned_free_directly(struct owned owned, uint32_t class_flags) {
    if (!ABI_HAS_ROOT_CLASS || unlikely(!(class_flags & CLASS_FREES_DIRECTLY))) return false;
    KEEP_APART();
    if (unlikely(!state_is_sole_and_plain(owned.state))) return false;
    heap_free_to_own_page(page_of(owned.object), owned.object);
    return true;
}

// The usual last release where no -dealloc is the runtime's own.
FAST bool owned_send_dealloc(struct owned owned, uint32_t class_flags) {
    if (ABI_HAS_ROOT_CLASS || unlikely(class_flags & CLASS_INITIATES_DEALLOC) ||
        unlikely(stack_may_be_low()) || !owned_drop_last(owned))
        return false;
    send_void_message(owned.object, selectors.dealloc);
    return true;
}

// `expects_last` only says which case should run straight through.
FAST void owned_release(struct owned owned, uint32_t class_flags, bool expects_last) {
    if (expects_last &&
        likely(owned_free_directly(owned, class_flags) || owned_send_dealloc(owned, class_flags)))
        return;
    if (unlikely(state_count(owned.state) <= 1)) {
        if (!expects_last && likely(owned_free_directly(owned, class_flags) ||
                                    owned_send_dealloc(owned, class_flags)))
            return;
        if (ABI_HAS_ROOT_CLASS && class_flags & CLASS_DESTRUCTS_DIRECTLY)
            return object_destruct_as_owner(owned.object, owned.ownership, owned.state, owned.cls);
        object_deallocate_as_owner(owned.object, owned.ownership, owned.state);
    } else if (!owned_add(owned, -1)) {
        refcount_release_shared(owned.object);
    }
}

FAST id rootRetain(id object) {
    PROBE(PROBE_RETAIN, object, 0, 0);
    struct owned owned;
    return own(object, &owned) && owned_increment(owned) ? object : refcount_retain_shared(object);
}

FAST void rootRelease(id object) {
    PROBE(PROBE_RELEASE, object, 0, 0);
    struct owned owned;
    if (!own(object, &owned)) return refcount_release_shared(object);
    owned_release(owned, class_flags(owned.cls), false);
}

// The rest honour overrides. These two take an object with an isa.
id retain_unowned(id object);
void release_unowned(id object);

FAST bool refcount_try_retain_as_owner(id object) {
    struct owned owned;
    if (!own(object, &owned) || unlikely(!(class_flags(owned.cls) & CLASS_DEFAULT_RR)))
        return false;
    KEEP_APART();
    return owned_increment(owned);
}

FAST id retain(id object) {
    if (!has_isa(object)) return object;
    return !PROBES && likely(refcount_try_retain_as_owner(object)) ? object
                                                                   : retain_unowned(object);
}

// For an object with an isa.
FAST void release_expecting(id object, bool expects_last) {
    struct owned owned;
    if (PROBES || !own(object, &owned)) return release_unowned(object);
    uint32_t flags = class_flags(owned.cls);
    if (unlikely(!(flags & CLASS_DEFAULT_RR))) return release_unowned(object);
    owned_release(owned, flags, expects_last);
}

FAST void release(id object) {
    if (has_isa(object)) release_expecting(object, false);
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
