// The handshake by which a returned object skips the pool. See pool.h.
#include "object/pool.h"

#include <objc/objc-internal.h>

// The instructions between a return and the call that claims its result take this many bytes.
enum { SHORTEST_HANDSHAKE = 4, LONGEST_HANDSHAKE = 9 };

// An override of -autorelease must run now, unless the object is sure to be claimed.
SLOW id pool_park_slowly(id object, void *return_address) {
    bool is_custom = !(class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR);
    if ((is_custom && !cpu_caller_claims_result(return_address)) || pool_ignores(object))
        return autorelease(object);
    if (!pool_is_ready()) pool_get_ready();
    return pool_park(object, return_address);
}

ENTRY(id, objc_autoreleaseReturnValue, (id object), (object)) {
    return autorelease_for_caller(object, __builtin_return_address(0));
}

static SLOW id retain_and_park(id object, void *return_address) {
    return autorelease_for_caller(retain(object), return_address);
}

// What a successful retain by the owner has shown need not be asked again.
ENTRY(id, objc_retainAutoreleaseReturnValue, (id object), (object)) {
    if (unlikely(!object)) return nil;
    if (PROBES || !pool_is_ready() || unlikely(!refcount_try_retain_as_owner(object)))
        return retain_and_park(object, __builtin_return_address(0));
    return pool_park(object, __builtin_return_address(0));
}

// Where a caller may claim from the pool, a parked object counts as its newest entry.
FAST bool follows_return(void *return_address) {
    uintptr_t distance = (uintptr_t)return_address - pool_stack.parked_for;
    return ABI_CLAIMS_FROM_POOL ||
           likely(distance >= SHORTEST_HANDSHAKE && distance <= LONGEST_HANDSHAKE);
}

// Code without ARC does not park what it returns, but that is then the newest entry of the pool.
FAST bool claim_from_pool(id object) {
    if (!ABI_CLAIMS_FROM_POOL || pool_stack.next == pool_stack.base ||
        pool_stack.next[-1] != object)
        return false;
    pool_stack.next--;
    return true;
}

static bool claim(id object, void *return_address) {
    if (!object || object != pool_stack.parked) return claim_from_pool(object);
    if (!follows_return(return_address) &&
        !cpu_only_spills_result((void *)pool_stack.parked_for, return_address))
        return false;
    pool_stack.parked = nil;
    return true;
}

static SLOW id claim_or_retain(id object, void *return_address) {
    return claim(object, return_address) ? object : objc_retain(object);
}

// The usual cases of claim_or_retain, with no stack frame.
ENTRY(id, objc_retainAutoreleasedReturnValue, (id object), (object)) {
    if (unlikely(!object)) return nil;
    if (object != pool_stack.parked) return claim_from_pool(object) ? object : retain(object);
    if (!follows_return(__builtin_return_address(0)))
        return claim_or_retain(object, __builtin_return_address(0));
    pool_stack.parked = nil;
    return object;
}

id objc_claimAutoreleasedReturnValue(id object) {
    return claim_or_retain(object, __builtin_return_address(0));
}

HOT id objc_unsafeClaimAutoreleasedReturnValue(id object) {
    if (claim(object, __builtin_return_address(0))) objc_release(object);
    return object;
}
