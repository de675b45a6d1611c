// An object's weak lock guards the set of variables that refer to it, and keeps it from being freed
// while one of them still does. A variable that refers to no object has no lock: it is swapped.
//
// The set is the object's side word: see weak_set.h.
#include "object/weak.h"

#include "base/fatal.h"
#include "base/hooks.h"
#include "base/options.h"
#include "dispatch/initialize.h"
#include "object/refcount.h"
#include "object/side.h"
#include "object/weak_cell.h"
#include "object/weak_set.h"

#include <objc/objc-internal.h>
#include <stdlib.h>

static struct stripes weak_stripes;

FAST void remember(struct stripe *stripe, id object, id *location) {
    PROBE(PROBE_WEAK_REGISTER, object, location, 0);
    struct side_place place = side_find(stripe, object, SIDE_WEAK);
    side_write(place, weak_set_add(side_read(place), location));
}

static COLD void report_misuse(id *location, id found, const char *problem) {
    warn("the weak variable at %p holds %p, %s; was it copied with memcpy, assigned from code "
         "without ARC, or freed without objc_destroyWeak?",
         (void *)location, (void *)found, problem);
    if (options.debug_weak_errors == SWITCH_FATAL) fatal("stopped by OBJC_DEBUG_WEAK_ERRORS");
}

// As on a Mac, it is no error if the variable merely held an object with no weak references.
static void forget(struct stripe *stripe, id object, id *location) {
    PROBE(PROBE_WEAK_FORGET, object, location, 0);
    struct side_place place = side_find(stripe, object, SIDE_WEAK);
    uintptr_t set = side_read(place);
    bool is_in_heap = place.word; // or else its owner may free it without telling us
    if (weak_set_remove(&set, location, is_in_heap))
        side_write(place, set);
    else if (!weak_set_is_empty(set))
        report_misuse(location, object, "which was not stored there as a weak reference");
}

FAST void zero(id object, id *location) {
    PROBE(PROBE_WEAK_ZERO, object, location, 0);
    id found = weak_read(location);
    if (found == object)
        weak_write(location, nil);
    else if (found)
        report_misuse(location, found, "not the object that was stored there");
}

void weak_zero_references(id object) {
    struct stripe *stripe = stripe_lock(&weak_stripes, object, LOCK_WEAK);
    struct side_place place = side_find(stripe, object, SIDE_WEAK);
    uintptr_t set = side_read(place);
    side_write(place, 0);
    weak_set_consume(set, zero, object);
    if (ABI_WEAK_VARIABLES_MOVE && set)
        weak_cell_give_back(stripe - weak_stripes.all, (struct weak_cell *)~set);
    stripe_unlock_unpinned(stripe, LOCK_WEAK, object);
}

FAST bool has_default_count(id object) {
    return class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR;
}

static bool responds(id object, SEL selector) {
    return lookup_method(isa_class_of(object), selector, LOOKUP_INITIALIZE);
}

static SLOW bool custom_allows_weak_reference(id object) {
    class_initialize(isa_class_of(object));
    if (has_default_count(object)) return true;
    if (responds(object, selectors.allowsWeakReference) &&
        !send_question(object, selectors.allowsWeakReference, NULL))
        return false;
    notify_if_self_counting(object, selectors.setWeaklyReferenced);
    return true;
}

static void *custom_retain_weak_reference(void *object) {
    if (responds(object, selectors.retainWeakReference))
        return send_question(object, selectors.retainWeakReference, NULL) ? object : nil;
    // Its -retain may well end in the runtime's count, so that must not reach 0 meanwhile.
    if (!_objc_rootTryRetain(object)) return nil;
    id retained = objc_retain(hooks.weak_load ? hooks.weak_load(object) : object);
    _objc_rootRelease(object);
    return retained;
}

// Marks the object before any variable refers to it. False if it is deallocating. The caller may
// hold no reference, if it keeps -dealloc from finishing by some lock of its own.
FAST bool admit(id object) {
    if (unlikely(!has_default_count(object)) && !custom_allows_weak_reference(object)) return false;
    return state_count(state_set_flag(object, STATE_WEAKLY_REFERENCED));
}

// False if the variable no longer holds `old`.
FAST bool try_replace(id *location, id old, id object) {
    if (!has_isa(old) && !has_isa(object))
        return __atomic_compare_exchange_n(location, &old, object, false, __ATOMIC_RELEASE,
                                           __ATOMIC_RELAXED);
    struct stripe *old_stripe = stripe_for(&weak_stripes, has_isa(old) ? old : object);
    struct stripe *stripe = has_isa(object) ? stripe_for(&weak_stripes, object) : old_stripe;
    stripe_lock_both(old_stripe, stripe, LOCK_WEAK);
    bool is_replaced;
    if (!has_isa(old)) {
        is_replaced = __atomic_compare_exchange_n(location, &old, object, false, __ATOMIC_RELEASE,
                                                  __ATOMIC_RELAXED);
    } else if ((is_replaced = weak_read(location) == old)) {
        forget(old_stripe, old, location);
        weak_write(location, object);
    }
    if (is_replaced && has_isa(object)) remember(stripe, object, location);
    stripe_unlock_both(old_stripe, stripe, LOCK_WEAK);
    return is_replaced;
}

static COLD id refuse(id object, bool is_fatal) {
    if (is_fatal && ABI_DYING_WEAK_TARGET_IS_FATAL)
        fatal("Cannot form weak reference to instance (%p) of class %s: it is being deallocated, "
              "was released too often, or allows none",
              (void *)object, class_realized(isa_class_of(object))->name);
    return nil;
}

// A compiled class never dies, so it stands for itself.
FAST id ticket_for(id object) {
    if (unlikely(class_flags(isa_class_of(object)) & CLASS_META) &&
        !class_realized((Class)object)->is_built)
        return object;
    struct stripe *stripe = stripe_lock(&weak_stripes, object, LOCK_WEAK);
    uintptr_t set = side_read(side_find(stripe, object, SIDE_WEAK));
    struct weak_cell *cell = set ? (void *)~set : weak_cell_take(stripe - weak_stripes.all);
    if (!set) {
        weak_write(&cell->object, object);
        remember(stripe, object, &cell->object);
    }
    id ticket = (id)weak_cell_ticket(cell);
    lock_release(&stripe->lock, LOCK_WEAK);
    return ticket;
}

static id store_weak(id *location, id object, bool refusal_is_fatal) {
    if (has_isa(object) && unlikely(!admit(object))) object = refuse(object, refusal_is_fatal);
    if (ABI_WEAK_VARIABLES_MOVE) {
        weak_write(location, has_isa(object) ? ticket_for(object) : object);
        return object;
    }
    while (!try_replace(location, weak_read(location), object)) continue;
    return object;
}

// No other thread knows of the variable yet.
static id init_weak(id *location, id object, bool refusal_is_fatal) {
    if (ABI_WEAK_VARIABLES_MOVE) return store_weak(location, object, refusal_is_fatal);
    if (has_isa(object) && unlikely(!admit(object))) object = refuse(object, refusal_is_fatal);
    weak_write(location, object);
    if (!has_isa(object)) return object;
    struct stripe *stripe = stripe_lock(&weak_stripes, object, LOCK_WEAK);
    remember(stripe, object, location);
    lock_release(&stripe->lock, LOCK_WEAK);
    return object;
}

id objc_storeWeak(id *location, id object) { return store_weak(location, object, true); }
id objc_storeWeakOrNil(id *location, id object) { return store_weak(location, object, false); }
id objc_initWeak(id *location, id object) { return init_weak(location, object, true); }
id objc_initWeakOrNil(id *location, id object) { return init_weak(location, object, false); }

// The variable keeps its bits.
void objc_destroyWeak(id *location) {
    id object = weak_read(location);
    if (ABI_WEAK_VARIABLES_MOVE || !has_isa(object)) return;
    struct stripe *stripe = stripe_lock(&weak_stripes, object, LOCK_WEAK);
    if (weak_read(location) == object) forget(stripe, object, location);
    lock_release(&stripe->lock, LOCK_WEAK);
}

SLOW id weak_load_under_lock(id *location) {
    for (id object;;) {
        if (!has_isa(object = weak_read(location))) return object;
        if ((uintptr_t)object % sizeof(id))
            fatal("the weak variable at %p holds %p, which is no object", (void *)location,
                  (void *)object);
        struct stripe *stripe = stripe_lock(&weak_stripes, object, LOCK_WEAK);
        bool is_current = weak_read(location) == object;
        if (is_current && unlikely(!has_default_count(object)))
            return stripe_unlock_and_call(stripe, LOCK_WEAK, custom_retain_weak_reference, object);
        bool is_alive = is_current && refcount_try_retain(object);
        lock_release(&stripe->lock, LOCK_WEAK);
        if (is_current) return is_alive ? object : nil;
    }
}

// The usual copy or move, in one step: the lock keeps the object, so it need not be retained. False
// if it has done nothing.
FAST bool try_duplicate(id *to, id *from, bool moves) {
    id object = weak_read(from);
    if (PROBES || !has_isa(object) || unlikely((uintptr_t)object % sizeof(id))) return false;
    struct stripe *stripe = stripe_lock(&weak_stripes, object, LOCK_WEAK);
    uintptr_t state = weak_read(from) == object && has_default_count(object) ? state_of(object) : 0;
    bool is_usual = state_count(state) && state & STATE_WEAKLY_REFERENCED;
    if (likely(is_usual)) {
        if (moves) {
            forget(stripe, object, from);
            weak_write(from, nil);
        }
        weak_write(to, object);
        remember(stripe, object, to);
    }
    lock_release(&stripe->lock, LOCK_WEAK);
    return is_usual;
}

void objc_copyWeak(id *to, id *from) {
    if (ABI_WEAK_VARIABLES_MOVE) return weak_write(to, weak_read(from));
    if (try_duplicate(to, from, false)) return;
    id object = objc_loadWeakRetained(from);
    init_weak(to, object, false);
    objc_release(object);
}

void objc_moveWeak(id *to, id *from) {
    if (!ABI_WEAK_VARIABLES_MOVE && try_duplicate(to, from, true)) return;
    objc_copyWeak(to, from);
    store_weak(from, nil, false);
}

void weak_fork(enum fork_phase phase) { stripes_fork(&weak_stripes, LOCK_WEAK, phase); }
