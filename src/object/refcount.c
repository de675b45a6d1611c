#include "object/refcount.h"

#include <objc/objc-internal.h>

// Half the inline range moves at a time, so that a count near the edge does not move at each step.
#define MOVED ((uintptr_t)(STATE_LARGEST_COUNT + 1) / 2)

enum { PAUSES_AFTER_LOST_RACE = 64 };

// Asked only of an object that has no state word.
static bool is_immortal(id object) { return class_flags(isa_class_of(object)) & CLASS_IMMORTAL; }

static uintptr_t incremented(uintptr_t state, uintptr_t *spilled, void *) {
    if (!state_count(state)) return state;
    if (state_can_increment(state)) return state + STATE_ONE;
    *spilled += MOVED;
    return (state - (MOVED - 1) * STATE_ONE) | STATE_HAS_SPILLED_COUNT;
}

static uintptr_t decremented(uintptr_t state, uintptr_t *spilled, void *) {
    if (!state_count(state)) return state;
    if (state_count(state) > 1 || !*spilled) return state - STATE_ONE;
    *spilled -= MOVED;
    state += (MOVED - 1) * STATE_ONE;
    return *spilled ? state : state & ~STATE_HAS_SPILLED_COUNT;
}

static uintptr_t totalled(uintptr_t state, uintptr_t *spilled, void *total) {
    *(uintptr_t *)total = state_count(state) + *spilled;
    return state;
}

// After a lost race, leaves the cache line to the winner for a while. Taking turns at long
// intervals is several times faster than passing the line back and forth.
static SPARES_REGISTERS SLOW void stand_back(void) {
    for (int i = 0; i < PAUSES_AFTER_LOST_RACE; i++) cpu_pause();
}

static uintptr_t reload_after_pause(state_word *word) {
    stand_back();
    return atomic_load_explicit(word, memory_order_relaxed);
}

// A retain is relaxed: the release that follows it orders the caller's uses.
static SLOW bool try_retain_slowly(id object) {
    state_word *word = state_word_or_raw_isa(object);
    uintptr_t state = state_peek(word, memory_order_relaxed);
    while (state_can_increment(state)) {
        bias_share(object);
        if (bias_swap(word, &state, state + STATE_ONE, memory_order_relaxed)) return true;
        state = reload_after_pause(word);
    }
    if (state & STATE_VALID && !state_count(state)) return false;
    return is_immortal(object) || state_count(state_update(object, incremented, NULL));
}

// The second tier: any object with an isa, as it was just now.
struct seen {
    id object;
    Class cls;
    state_word *word;
    uintptr_t state;
};

FAST struct seen look_at(id object, memory_order order) {
    state_word *word = state_word_or_raw_isa(object);
    uintptr_t state = state_peek(word, order);
    return (struct seen){object, isa_class(ABI_PACKS_ISA ? state : isa_load(object)), word, state};
}

FAST bool try_add(struct seen seen, int change, memory_order order) {
    if (!bias_is_surely_shared(seen.object)) return false;
    if (likely(bias_swap(seen.word, &seen.state, seen.state + change * STATE_ONE, order)))
        return true;
    stand_back();
    return false;
}

FAST bool try_retain_shared(struct seen seen) {
    return likely(state_can_increment(seen.state)) && try_add(seen, 1, memory_order_relaxed);
}

bool refcount_try_retain(id object) {
    return try_retain_shared(look_at(object, memory_order_relaxed)) || try_retain_slowly(object);
}

static SLOW id retain_slowly(id object) {
    try_retain_slowly(object);
    return opaque(object);
}

SLOW id refcount_retain_shared(id object) {
    return try_retain_shared(look_at(object, memory_order_relaxed)) ? object
                                                                    : retain_slowly(object);
}

// The only reference may be dropped from any thread without revoking. The owner stores plainly only
// while it holds a reference or loads a weak one; whatever else it does to the word is a swap.
SLOW bool refcount_release_was_zero(id object) {
    sanitizer_release(object);
    state_word *word = state_word_or_raw_isa(object);
    uintptr_t state = state_peek(word, memory_order_relaxed);
    for (; state & STATE_VALID; state = reload_after_pause(word)) {
        if (!state_count(state)) return false;
        bool is_last = state_count(state) == 1;
        if (is_last && state & STATE_HAS_SPILLED_COUNT) break;
        if (!is_last || state & STATE_WEAKLY_REFERENCED) bias_share(object);
        // Release, and acquire for the last: every use comes before -dealloc.
        if (!bias_swap(word, &state, state - STATE_ONE, memory_order_acq_rel)) continue;
        if (is_last) sanitizer_acquire(object);
        return is_last;
    }
    if (is_immortal(object)) return false;
    state = state_update(object, decremented, NULL);
    if (state_count(state) != 1 || state & STATE_HAS_SPILLED_COUNT) return false;
    sanitizer_acquire(object);
    return true;
}

static SLOW void release_slowly(id object) {
    if (refcount_release_was_zero(object)) object_deallocate(object);
}

// The state was read with acquire: if this is the last reference, other threads' uses come before
// the free.
FAST void release_shared(struct seen seen, uint32_t class_flags) {
    id object = seen.object;
    if (sanitizer_watches_threads()) return release_slowly(object);
    if (likely(state_count(seen.state) > 1)) {
        if (try_add(seen, -1, memory_order_release)) return;
    } else if (likely(state_is_sole_and_plain(seen.state))) {
        if (ABI_HAS_ROOT_CLASS && class_flags & CLASS_FREES_DIRECTLY) return heap_free(object);
        if (likely(bias_swap(seen.word, &seen.state, seen.state - STATE_ONE, memory_order_acq_rel)))
            return object_deallocate(object);
    }
    release_slowly(object);
}

SLOW void refcount_release_shared(id object) {
    struct seen seen = look_at(object, memory_order_acquire);
    release_shared(seen, class_flags(seen.cls));
}

// False for an object that overrides the methods, and for a class, which ARC retains as any other.
FAST bool is_counted_here(uint32_t flags) {
    const uint32_t tested = CLASS_DEFAULT_RR | (EVERY_SEND_IS_MADE ? 0 : CLASS_META);
    return likely((flags & tested) == CLASS_DEFAULT_RR);
}

HOT SLOW id retain_unowned(id object) {
    struct seen seen = look_at(object, memory_order_relaxed);
    uint32_t flags = class_flags(seen.cls);
    if (!is_counted_here(flags))
        return flags & CLASS_DEFAULT_RR ? object : send_message(object, selectors.retain);
    if (EVERY_SEND_IS_MADE) return rootRetain(object);
    return likely(try_retain_shared(seen)) ? object : retain_slowly(object);
}

HOT SLOW void release_unowned(id object) {
    struct seen seen = look_at(object, memory_order_acquire);
    uint32_t flags = class_flags(seen.cls);
    if (!is_counted_here(flags))
        return flags & CLASS_DEFAULT_RR ? (void)0 : send_void_message(object, selectors.release);
    if (EVERY_SEND_IS_MADE) return rootRelease(object);
    release_shared(seen, flags);
}

uintptr_t refcount_of(id object) {
    uintptr_t state = state_of(object), total = state_count(state);
    if (state & STATE_HAS_SPILLED_COUNT) state_update(object, totalled, &total);
    return total;
}

static void *send_retain(void *object) { return send_message(object, selectors.retain); }

SLOW id retain_custom_and_unlock(id object, struct stripe *stripe, enum lock_rank rank) {
    return stripe_unlock_and_call(stripe, rank, send_retain, object);
}

ENTRY(id, objc_retain, (id object), (object)) { return retain(object); }

ENTRY(void, objc_release, (id object), (object)) {
    PROBE_CALL(object);
    release(object);
}

static SLOW void store_strong_slowly(id *location, id object) {
    id old = *location;
    if (has_isa(object)) retain_unowned(object);
    *location = object;
    if (PROBES) return objc_release(old);
    release(old);
}

static HOT SLOW void store_strong_object(id *location, id object) {
    if (PROBES || !refcount_try_retain_as_owner(object))
        return store_strong_slowly(location, object);
    id old = *location;
    *location = object;
    release(old);
}

// Written so that neither clearing nor the usual store needs a stack frame.
ENTRY(void, objc_storeStrong, (id * location, id object), (location, object)) {
    id old = *location;
    if (old == object) return;
    if (unlikely(object)) return store_strong_object(location, object);
    *location = nil;
    if (!old) unreachable();
    if (PROBES) return objc_release(old);
    release(old);
}

id _objc_rootRetain(id object) { return has_isa(object) ? rootRetain(object) : object; }

void _objc_rootRelease(id object) {
    if (has_isa(object)) rootRelease(object);
}

bool _objc_rootTryRetain(id object) {
    if (!has_isa(object)) return true;
    PROBE(PROBE_RETAIN, object, 0, 0);
    return refcount_try_retain(object);
}

HOT bool _objc_rootReleaseWasZero(id object) {
    if (has_isa(object)) PROBE(PROBE_RELEASE, object, 0, 0);
    struct owned owned;
    if (own(object, &owned)) {
        if (state_count(owned.state) > 1 && owned_add(owned, -1)) return false;
        if (owned_drop_last(owned)) return true;
    }
    return has_isa(object) && refcount_release_was_zero(object);
}

bool _objc_rootIsDeallocating(id object) {
    return has_isa(object) && !state_count(state_of(object));
}

// A tagged pointer's count is its own bits, as on a Mac.
uintptr_t _objc_rootRetainCount(id object) {
    return has_isa(object) ? refcount_of(object) : (uintptr_t)object;
}

bool objc_isUniquelyReferenced(id object) {
    if (!has_isa(object)) return false;
    if (class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR)
        return !is_immortal(object) && refcount_of(object) == 1;
    return ((uintptr_t (*)(id, SEL))send_function())(object, selectors.retainCount) == 1;
}
