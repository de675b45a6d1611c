// Pushing, popping and adding to pools.
#include "object/pool.h"

#include "base/fatal.h"

#include <Block.h>
#include <objc/objc-internal.h>

// A token holds its position and a serial number, so that a stale one, or another thread's, is told
// from the pool that now starts there.
enum { TOKEN_POSITION_SHIFT = 1, TOKEN_SERIAL_SHIFT = 40 };

static SLOW void unpark(void) {
    id object = pool_stack.parked;
    pool_stack.parked = nil;
    autorelease(object);
}

SLOW void pool_get_ready(void) {
    while (pool_stack.parked) unpark();
    if (pool_stack.next == pool_stack.end) pool_grow();
}

bool pool_ignores(id object) {
    Class cls = isa_class_of(object);
    return class_flags(cls) & CLASS_META || cls == (Class)_NSConcreteStackBlock ||
           !state_count(state_of(object));
}

SLOW id pool_add_slowly(id object) {
    if (pool_ignores(object)) return object;
    if (!pool_is_ready()) pool_get_ready();
    PROBE(PROBE_AUTORELEASE, object, 0, 0);
    return opaque(*pool_stack.next++ = object);
}

// Where -autorelease is otherwise never sent, it still is while the thread has no pool of ours: the
// class may have pools of its own. The push stops a method that comes back here from looping.
SLOW id pool_add_custom(id object) {
    if (pool_stack.next != pool_stack.base) return rootAutorelease(object);
    objc_autoreleasePoolPush();
    return send_message(object, selectors.autorelease);
}

HOT void *objc_autoreleasePoolPush(void) {
    if (unlikely(!pool_is_ready())) pool_get_ready();
    uintptr_t position = pool_stack.next - pool_stack.base;
    id token = (id)(++*pool_serial() << TOKEN_SERIAL_SHIFT | position << TOKEN_POSITION_SHIFT | 1);
    PROBE(PROBE_POOL_PUSH, token, 0, 0);
    return *pool_stack.next++ = token;
}

// Each release may add entries, and so move the array.
FAST void drain_to(size_t position) {
    for (;;) {
        if (unlikely(pool_stack.parked)) pool_get_ready();
        if ((size_t)(pool_stack.next - pool_stack.base) <= position) return;
        id entry = *--pool_stack.next;
        *pool_stack.next = nil; // a leak checker would take it for a reference
        if (unlikely(pool_is_token(entry))) continue;
        KEEP_APART();
        if (PROBES)
            objc_release(entry);
        else
            release_expecting(entry, true);
    }
}

ENTRY(void, objc_autoreleasePoolPop, (void *token), (token)) {
    PROBE(PROBE_POOL_POP, token, 0, 0);
    size_t position =
        ((uintptr_t)token & ((1UL << TOKEN_SERIAL_SHIFT) - 1)) >> TOKEN_POSITION_SHIFT;
    bool is_open = position < (size_t)(pool_stack.next - pool_stack.base) &&
                   pool_stack.base[position] == token;
    if (unlikely(!pool_is_token(token) || (ABI_POOL_TOKENS_EXPIRE && !is_open)))
        fatal("Invalid or prematurely-freed autorelease pool %p: that token was popped already, "
              "lay inside a pool that was, or is another thread's",
              token);
    drain_to(position);

    size_t capacity = pool_stack.end - pool_stack.base, used = pool_stack.next - pool_stack.base;
    if (unlikely(capacity > POOL_CAPACITY_ALWAYS_KEPT) && used < capacity / 8) pool_shrink();
}

void pool_drain_all(void) { drain_to(0); }

void *_objc_autoreleasePoolPush(void) { return objc_autoreleasePoolPush(); }
void _objc_autoreleasePoolPop(void *token) { objc_autoreleasePoolPop(token); }

ENTRY(id, objc_autorelease, (id object), (object)) { return autorelease(object); }
id objc_retainAutorelease(id object) { return autorelease(retain(object)); }
id _objc_rootAutorelease(id object) { return has_isa(object) ? rootAutorelease(object) : object; }
