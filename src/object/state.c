#include "object/state.h"

// Each map has an object's state under its address, and its spilled count one byte on.
static struct stripes count_stripes;

static const void *spill_key(id object) { return (char *)object + 1; }

static uintptr_t table_state(const struct stripe *stripe, id object) {
    uintptr_t state = address_map_get(stripe->map, object);
    return state ? state : STATE_FRESH;
}

static void set_table_state(struct stripe *stripe, id object, uintptr_t state) {
    address_map_set(&stripe->map, object, state == STATE_FRESH ? 0 : state);
}

// Whoever made an entry for the object did so before our caller could depend on it.
static bool table_is_empty(id object) {
    return !__atomic_load_n(&stripe_for(&count_stripes, object)->map, __ATOMIC_RELAXED);
}

SLOW uintptr_t state_from_table(id object) {
    // The caller may have just seen state_change_class turn the isa raw, after it made the entry.
    atomic_thread_fence(memory_order_acquire);
    if (table_is_empty(object)) return STATE_FRESH;
    struct stripe *stripe = stripe_lock(&count_stripes, object, LOCK_COUNT);
    uintptr_t state = table_state(stripe, object);
    lock_release(&stripe->lock, LOCK_COUNT);
    return state;
}

// The lock keeps the word where it is, and its spill flag as it is. The fast paths take no lock, so
// the rest of the word can still change under us.
static uintptr_t update_locked(struct stripe *stripe, id object, state_change *change,
                               void *argument) {
    state_word *word = state_word_or_raw_isa(object);
    uintptr_t old = state_peek(word, memory_order_relaxed), new, spilled;
    bool is_in_table = !(old & STATE_VALID);
    if (is_in_table) old = table_state(stripe, object);
    uintptr_t was_spilled =
        old & STATE_HAS_SPILLED_COUNT ? address_map_get(stripe->map, spill_key(object)) : 0;
    do {
        spilled = was_spilled;
        new = change(old, &spilled, argument);
    } while (!is_in_table && new != old && !bias_swap(word, &old, new, memory_order_acq_rel));
    if (is_in_table && new != old) set_table_state(stripe, object, new);
    if (spilled != was_spilled) address_map_set(&stripe->map, spill_key(object), spilled);
    return old;
}

SLOW uintptr_t state_update(id object, state_change *change, void *argument) {
    bias_share(object);
    struct stripe *stripe = stripe_lock(&count_stripes, object, LOCK_COUNT);
    uintptr_t old = update_locked(stripe, object, change, argument);
    lock_release(&stripe->lock, LOCK_COUNT);
    return old;
}

static uintptr_t with_flag(uintptr_t state, uintptr_t *, void *flag) {
    return state | (uintptr_t)flag;
}

// Even the owner swaps here: see refcount_release_was_zero. Relaxed: the side data that the flag
// announces has its own lock.
uintptr_t state_set_flag(id object, uintptr_t flag) {
    state_word *word = state_word_or_raw_isa(object);
    uintptr_t old = state_peek(word, memory_order_relaxed);
    if (old & STATE_VALID && old & flag) return old;
    bias_share(object);
    while (likely(old & STATE_VALID))
        if (bias_swap(word, &old, old | flag, memory_order_relaxed)) return old;
    return state_update(object, with_flag, (void *)flag);
}

void state_discard(id object) {
    if (table_is_empty(object)) return;
    struct stripe *stripe = stripe_lock(&count_stripes, object, LOCK_COUNT);
    address_map_set(&stripe->map, object, 0);
    address_map_set(&stripe->map, spill_key(object), 0);
    lock_release(&stripe->lock, LOCK_COUNT);
}

// The result is a raw isa if the class demands one.
static uintptr_t with_class(uintptr_t isa, uintptr_t *, void *cls) {
    uint32_t flags = class_flags(cls);
    if (unlikely(flags & CLASS_RAW_ISA)) return (uintptr_t)cls;
    return isa_with_class(isa, cls, flags & CLASS_DESTRUCTS);
}

// A raw isa stays raw, and what it pointed to is never read: it may be rubbish.
static SLOW Class change_class_shared(id object, Class cls) {
    bias_share(object);
    if (!isa_is_packed(isa_load(object))) {
        bool is_blank = ABI_PACKS_ISA && !isa_load(object);
        uintptr_t isa = is_blank ? with_class(STATE_FRESH, NULL, cls) : (uintptr_t)cls;
        return (Class)atomic_exchange_explicit(isa_word(object), isa, memory_order_acq_rel);
    }
    // While the state stays in the isa, this is a swap like any count's.
    uintptr_t old = isa_load(object), new;
    while (isa_is_packed(old) && isa_is_packed(new = with_class(old, NULL, cls)))
        if (bias_swap(state_word_in_heap(object), &old, new, memory_order_acq_rel))
            return isa_class(old);

    struct stripe *stripe = stripe_lock(&count_stripes, object, LOCK_COUNT);
    old = isa_load(object);
    if (isa_is_packed(old)) {
        // Until the table has the state, a reader that sees the raw isa must not find it empty.
        bool turns_raw = class_flags(cls) & CLASS_RAW_ISA;
        if (turns_raw) address_map_set(&stripe->map, object, STATE_FRESH);
        old = update_locked(stripe, object, with_class, cls);
        if (turns_raw) set_table_state(stripe, object, isa_state(old));
    } else {
        atomic_store_explicit(isa_word(object), (uintptr_t)cls, memory_order_release);
    }
    lock_release(&stripe->lock, LOCK_COUNT);
    return isa_class(old);
}

// The owner may store plainly: the caller's reference keeps others from dropping the last.
Class state_change_class(id object, Class cls) {
    uintptr_t ownership;
    if (bias_is_mine(object, &ownership)) {
        uintptr_t old = isa_load(object);
        uintptr_t new = ABI_PACKS_ISA ? with_class(old, NULL, cls) : (uintptr_t)cls;
        if ((!ABI_PACKS_ISA || likely(isa_is_packed(old & new))) &&
            bias_store(object, ownership, isa_word(object), sizeof old, new))
            return isa_class(old);
    }
    return change_class_shared(object, cls);
}

void state_fork(enum fork_phase phase) { stripes_fork(&count_stripes, LOCK_COUNT, phase); }
