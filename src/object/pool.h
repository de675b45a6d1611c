// Autorelease pools, and the handshake by which a returned object skips them.
//
// A thread's pools are one growing array of objects, with each pool's token where that pool starts.
// A returned object is parked beside the array, with the address to which it returns. The caller
// claims it if its own call comes straight after; anything else first moves it into the array.
#pragma once

#include "object/refcount.h"

enum { POOL_CAPACITY_ALWAYS_KEPT = 1 << 15 };

struct pool_array {
    id *next, *end, *base; // all null until the thread first uses a pool
    id parked;
    uintptr_t parked_for;
};
PER_THREAD(struct pool_array) pool_stack;

// A token is odd, as no object in the array is.
FAST bool pool_is_token(id entry) { return (uintptr_t)entry & 1; }

// The number of the latest token. It is the word after the array.
FAST uintptr_t *pool_serial(void) { return (uintptr_t *)pool_stack.end; }

void pool_grow(void);
void pool_shrink(void);
void pool_drain_all(void);

// Afterwards pool_is_ready.
void pool_get_ready(void);

// Whether the object is one that no pool takes: a class, a block on the stack, or a dying one.
bool pool_ignores(id object);

id pool_add_slowly(id object);
id pool_add_custom(id object);
id pool_park_slowly(id object, void *return_address);

// Until a thread's first use, this is false too.
FAST bool pool_is_ready(void) {
    if (unlikely(pool_stack.parked)) return false;
    KEEP_APART();
    return likely(pool_stack.next != pool_stack.end);
}

// If true, pool_ignores is false.
FAST bool pool_surely_takes(id object) {
    return likely(state_count(state_peek(state_word_or_raw_isa(object), memory_order_relaxed)));
}

// For an object with an isa. Sends nothing.
FAST id rootAutorelease(id object) {
    if (PROBES || !pool_surely_takes(object) || !pool_is_ready()) return pool_add_slowly(object);
    return *pool_stack.next++ = object;
}

FAST id autorelease(id object) {
    if (!has_isa(object)) return object;
    if (unlikely(!(class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR)))
        return ABI_SENDS_AUTORELEASE ? send_message(object, selectors.autorelease)
                                     : pool_add_custom(object);
    return rootAutorelease(object);
}

// For an object that the pool takes, when pool_is_ready.
FAST id pool_park(id object, void *return_address) {
    pool_stack.parked_for = (uintptr_t)return_address;
    return pool_stack.parked = object;
}

FAST id autorelease_for_caller(id object, void *return_address) {
    if (!has_isa(object)) return object;
    if (unlikely(!(class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR)) ||
        !pool_surely_takes(object) || !pool_is_ready())
        return pool_park_slowly(object, return_address);
    return pool_park(object, return_address);
}

// Visits each object that this thread's pools will release.
void pool_each(void (*visit)(id object, void *context), void *context);

void pool_start(void);
