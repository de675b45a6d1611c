// Loading a weak variable with no lock, where that is safe.
#include "object/pool.h"
#include "object/weak.h"
#include "object/weak_cell.h"

#include <objc/objc-internal.h>

// The owner of the object's page needs no lock. No other thread can drop the last reference to a
// weakly referenced object without revoking first, and then the store is refused. By then the page
// may hold anything, so ownership is checked again before the isa that was read is followed.
FAST bool try_retain_as_owner(id object) {
    struct owned owned;
    if (unlikely((uintptr_t)object % sizeof(id)) || !own(object, &owned)) return false;
    atomic_signal_fence(memory_order_acquire); // a target that biases keeps loads in order
    if (!bias_is_still_mine(object, owned.ownership) ||
        unlikely(!(class_flags(owned.cls) & CLASS_DEFAULT_RR)))
        return false;
    KEEP_APART();
    return owned_increment(owned);
}

FAST id load_registered(id *location) {
    id object = weak_read(location);
    return unlikely(!object) || likely(try_retain_as_owner(object))
               ? object
               : weak_load_under_lock(location);
}

static SLOW id give_up(id object) {
    objc_release(object);
    return opaque(nil);
}

// The cell may have passed to another object since the ticket was first checked.
FAST id keep_if_valid(id object, struct weak_cell *cell, id ticket) {
    return likely(weak_cell_ticket(cell) == (uintptr_t)ticket) ? object : give_up(object);
}

static SLOW id redeem_under_lock(struct weak_cell *cell, id ticket) {
    return keep_if_valid(weak_load_under_lock(&cell->object), cell, ticket);
}

FAST id redeem(id *location) {
    id value = weak_read(location);
    if (unlikely(!is_ticket(value))) return has_isa(value) ? objc_retain(value) : value;
    struct weak_cell *cell = weak_cell_of((uintptr_t)value);
    if (weak_cell_ticket(cell) != (uintptr_t)value) {
        __atomic_compare_exchange_n(location, &value, nil, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED);
        return nil;
    }
    id object = weak_read(&cell->object);
    return likely(try_retain_as_owner(object)) ? keep_if_valid(object, cell, value)
                                               : redeem_under_lock(cell, value);
}

ENTRY(id, objc_loadWeakRetained, (id * location), (location)) {
    id object = ABI_WEAK_VARIABLES_MOVE ? redeem(location) : load_registered(location);
    PROBE(PROBE_WEAK_LOAD, object, location, 0);
    return object;
}

id objc_loadWeak(id *location) {
    return autorelease_for_caller(objc_loadWeakRetained(location), __builtin_return_address(0));
}
