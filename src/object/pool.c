#include "object/pool.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "base/thread.h"

#include <Block.h>
#include <objc/objc-internal.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = CHECKING ? 2 : 256, CAPACITY_ALWAYS_KEPT = 1 << 15 };

// A token is odd, as no object in the array is. It holds its position and a serial number, so that
// a stale one, or another thread's, is told from the pool that now starts there.
enum { TOKEN_POSITION_SHIFT = 1, TOKEN_SERIAL_SHIFT = 40 };

// The instructions between a return and the call that claims its result take this many bytes.
enum { SHORTEST_HANDSHAKE = 4, LONGEST_HANDSHAKE = 9 };

_Thread_local struct pool_stack pool_stack;

static pthread_key_t exit_key;
static atomic_uint threads_seen;

static bool is_token(id entry) { return (uintptr_t)entry & 1; }

// The word after the array.
static uintptr_t *serial(void) { return (uintptr_t *)pool_stack.end; }

static SLOW void resize(size_t capacity) {
    size_t used = pool_stack.next - pool_stack.base;
    if (!pool_stack.base) thread_arm_exit(exit_key, &pool_stack);
    uintptr_t latest = pool_stack.base ? *serial() : threads_seen++ * 0x9e3779b1UL;
    pool_stack.base = memory_resize(pool_stack.base, (capacity + 1) * sizeof(id));
    pool_stack.next = pool_stack.base + used;
    pool_stack.end = pool_stack.base + capacity;
    *serial() = latest;
}

static void make_room(void) {
    if (pool_stack.next != pool_stack.end) return;
    resize(pool_stack.base ? 2 * (size_t)(pool_stack.end - pool_stack.base) : FIRST_CAPACITY);
}

static SLOW void unpark(void) {
    id object = pool_stack.parked;
    pool_stack.parked = nil;
    autorelease(object);
}

// Afterwards pool_is_ready.
static SLOW void get_ready(void) {
    while (pool_stack.parked) unpark();
    make_room();
}

static bool outlives_no_pool(id object) {
    Class cls = isa_class_of(object);
    return class_flags(cls) & CLASS_META || cls == (Class)_NSConcreteStackBlock ||
           !state_count(state_of(object));
}

SLOW id pool_add_slowly(id object) {
    if (outlives_no_pool(object)) return object;
    if (!pool_is_ready()) get_ready();
    PROBE(PROBE_AUTORELEASE, object, 0, 0);
    return *pool_stack.next++ = object;
}

// Where -autorelease is otherwise never sent, it still is while the thread has no pool of ours: the
// class may have pools of its own. The push stops a method that comes back here from looping.
SLOW id pool_add_custom(id object) {
    if (pool_stack.next != pool_stack.base) return rootAutorelease(object);
    objc_autoreleasePoolPush();
    return send_message(object, selectors.autorelease);
}

// An override of -autorelease must run now, unless the object is sure to be claimed.
SLOW id pool_park_slowly(id object, void *return_address) {
    bool is_custom = !(class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR);
    if ((is_custom && !cpu_caller_claims_result(return_address)) || outlives_no_pool(object))
        return autorelease(object);
    if (!pool_is_ready()) get_ready();
    pool_stack.parked_for = (uintptr_t)return_address;
    return pool_stack.parked = object;
}

HOT void *objc_autoreleasePoolPush(void) {
    if (unlikely(!pool_is_ready())) get_ready();
    uintptr_t position = pool_stack.next - pool_stack.base;
    id token = (id)(++*serial() << TOKEN_SERIAL_SHIFT | position << TOKEN_POSITION_SHIFT | 1);
    PROBE(PROBE_POOL_PUSH, token, 0, 0);
    return *pool_stack.next++ = token;
}

// Each release may add entries, and so move the array.
FAST void drain_to(size_t position) {
    for (;;) {
        if (unlikely(pool_stack.parked)) get_ready();
        if ((size_t)(pool_stack.next - pool_stack.base) <= position) return;
        id entry = *--pool_stack.next;
        *pool_stack.next = nil; // a leak checker would take it for a reference
        if (unlikely(is_token(entry))) continue;
        KEEP_APART();
        if (PROBES)
            objc_release(entry);
        else
            release_expecting(entry, true);
    }
}

HOT void objc_autoreleasePoolPop(void *token) {
    PROBE(PROBE_POOL_POP, token, 0, 0);
    size_t position =
        ((uintptr_t)token & ((1UL << TOKEN_SERIAL_SHIFT) - 1)) >> TOKEN_POSITION_SHIFT;
    bool is_open = position < (size_t)(pool_stack.next - pool_stack.base) &&
                   pool_stack.base[position] == token;
    if (unlikely(!is_token(token) || (ABI_POOL_TOKENS_EXPIRE && !is_open)))
        fatal("Invalid or prematurely-freed autorelease pool %p: that token was popped already, "
              "lay inside a pool that was, or is another thread's",
              token);
    drain_to(position);

    size_t capacity = pool_stack.end - pool_stack.base, used = pool_stack.next - pool_stack.base;
    if (unlikely(capacity > CAPACITY_ALWAYS_KEPT) && used < capacity / 8)
        resize(2 * used > CAPACITY_ALWAYS_KEPT ? 2 * used : CAPACITY_ALWAYS_KEPT);
}

static void drain_at_thread_exit(void *unused) {
    (void)unused;
    drain_to(0);
    free(pool_stack.base);
    pool_stack = (struct pool_stack){0};
}

void pool_start(void) { exit_key = thread_exit_key(drain_at_thread_exit); }

void pool_each(void (*visit)(id object, void *context), void *context) {
    for (id *entry = pool_stack.base; entry != pool_stack.next; entry++)
        if (!is_token(*entry)) visit(*entry, context);
    if (pool_stack.parked) visit(pool_stack.parked, context);
}

static void print_entry(id object, void *unused) {
    (void)unused;
    warn("  %p %s", (void *)object, class_realized(isa_class_of(object))->name);
}

void _objc_autoreleasePoolPrint(void) {
    warn("This thread's autorelease pools hold, oldest first:");
    pool_each(print_entry, NULL);
}

void *_objc_autoreleasePoolPush(void) { return objc_autoreleasePoolPush(); }
void _objc_autoreleasePoolPop(void *token) { objc_autoreleasePoolPop(token); }

HOT id objc_autorelease(id object) { return autorelease(object); }
id objc_retainAutorelease(id object) { return autorelease(retain(object)); }
id _objc_rootAutorelease(id object) { return has_isa(object) ? rootAutorelease(object) : object; }

HOT id objc_autoreleaseReturnValue(id object) {
    return autorelease_for_caller(object, __builtin_return_address(0));
}

HOT id objc_retainAutoreleaseReturnValue(id object) {
    return autorelease_for_caller(retain(object), __builtin_return_address(0));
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
HOT id objc_retainAutoreleasedReturnValue(id object) {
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
