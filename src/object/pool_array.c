// The memory of a thread's pools, from its first use of one until it exits.
#include "base/fatal.h"
#include "base/memory.h"
#include "base/thread.h"
#include "object/pool.h"

#include <objc/objc-internal.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = CHECKING ? 2 : 256 };

thread_local struct pool_array pool_stack;

static pthread_key_t exit_key;
static atomic_uint threads_seen;

static void resize(size_t capacity) {
    size_t used = pool_stack.next - pool_stack.base;
    if (!pool_stack.base) thread_arm_exit(exit_key, &pool_stack);
    uintptr_t latest = pool_stack.base ? *pool_serial() : threads_seen++ * 0x9e3779b1UL;
    pool_stack.base = memory_resize(pool_stack.base, (capacity + 1) * sizeof(id));
    pool_stack.next = pool_stack.base + used;
    pool_stack.end = pool_stack.base + capacity;
    *pool_serial() = latest;
}

SLOW void pool_grow(void) {
    resize(pool_stack.base ? 2 * (size_t)(pool_stack.end - pool_stack.base) : FIRST_CAPACITY);
}

SLOW void pool_shrink(void) {
    size_t wanted = 2 * (pool_stack.next - pool_stack.base);
    resize(wanted > POOL_CAPACITY_ALWAYS_KEPT ? wanted : POOL_CAPACITY_ALWAYS_KEPT);
}

static void drain_at_thread_exit(void *) {
    pool_drain_all();
    free(pool_stack.base);
    pool_stack = (struct pool_array){};
}

void pool_start(void) { exit_key = thread_exit_key(drain_at_thread_exit); }

void pool_each(void (*visit)(id object, void *context), void *context) {
    for (id *entry = pool_stack.base; entry != pool_stack.next; entry++)
        if (!pool_is_token(*entry)) visit(*entry, context);
    if (pool_stack.parked) visit(pool_stack.parked, context);
}

static void print_entry(id object, void *) {
    warn("  %p %s", (void *)object, class_realized(isa_class_of(object))->name);
}

void _objc_autoreleasePoolPrint(void) {
    warn("This thread's autorelease pools hold, oldest first:");
    pool_each(print_entry, NULL);
}
