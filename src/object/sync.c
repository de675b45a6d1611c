// An address picks a bucket. While one monitor in the bucket is held and nobody waits, the bucket's
// word points to it, and entering and leaving are one compare-and-swap each. Otherwise the word is
// INFLATED, and the bucket's lock guards a map of its monitors.
//
// Monitors are reused but never freed, so it is safe to read a stale one. The object is never read.
#include "object/sync.h"

#include "base/address_map.h"
#include "base/fatal.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/thread.h"

#include <objc/objc-internal.h>
#include <objc/objc-sync.h>

enum { BUCKET_BITS = 8, BUCKET_COUNT = CHECKING ? 1 : 1 << BUCKET_BITS, INFLATED = 1, TRIES = 8 };

struct monitor {
    _Alignas(CACHE_LINE) atomic_uintptr_t owner; // a thread; relaxed, as only it can match
    uintptr_t object;                            // complemented, for leak checkers
    size_t depth;                                // the owner's alone
    struct monitor *next_spare;
    unsigned waiters; // these three are under the bucket's lock
    bool is_signalled;
    atomic_uint turn;
};

static struct bucket {
    _Alignas(CACHE_LINE) atomic_uintptr_t word;
    lock_t lock;
    struct address_map *monitors;
} buckets[BUCKET_COUNT];

static _Thread_local struct monitor *own_spares;
static lock_t spares_lock;
static struct monitor *shared_spares;
static pthread_key_t exit_key;

FAST struct bucket *bucket_for(id object) {
    return &buckets[((uintptr_t)object * 0x9e3779b97f4a7c15 >> (64 - BUCKET_BITS)) % BUCKET_COUNT];
}

FAST void push(struct monitor **spares, struct monitor *monitor) {
    monitor->next_spare = *spares;
    *spares = monitor;
}

static void share_spare(struct monitor *monitor) {
    lock_acquire(&spares_lock, LOCK_LEAF);
    push(&shared_spares, monitor);
    lock_release(&spares_lock, LOCK_LEAF);
}

static void share_own_spares(void *unused) {
    (void)unused;
    for (struct monitor *monitor; (monitor = own_spares);) {
        own_spares = monitor->next_spare;
        share_spare(monitor);
    }
}

static void need_spare(void) {
    if (own_spares) return;
    lock_acquire(&spares_lock, LOCK_LEAF);
    struct monitor *monitor = shared_spares;
    if (monitor) shared_spares = monitor->next_spare;
    lock_release(&spares_lock, LOCK_LEAF);
    if (!monitor) monitor = memory_cache_lines(sizeof *monitor);
    push(&own_spares, monitor);
    thread_arm_exit(exit_key, &own_spares);
}

FAST void take(struct monitor *monitor, id object) {
    atomic_store_explicit(&monitor->owner, thread_identity(), memory_order_relaxed);
    monitor->object = ~(uintptr_t)object;
    monitor->depth = 1;
}

FAST bool is_mine(struct monitor *monitor) {
    return atomic_load_explicit(&monitor->owner, memory_order_relaxed) == thread_identity();
}

// The bucket's one monitor, if this thread holds it for this object.
FAST struct monitor *thinly_held(struct bucket *bucket, id object) {
    // Acquire: a monitor is filled in before the word points to it.
    uintptr_t word = atomic_load_explicit(&bucket->word, memory_order_acquire);
    struct monitor *monitor = (struct monitor *)word;
    return word > INFLATED && is_mine(monitor) && monitor->object == ~(uintptr_t)object ? monitor
                                                                                        : NULL;
}

// There must be a spare.
FAST bool try_enter_thinly(struct bucket *bucket, id object) {
    struct monitor *monitor = own_spares;
    uintptr_t vacant = 0;
    take(monitor, object);
    if (!atomic_compare_exchange_strong_explicit(&bucket->word, &vacant, (uintptr_t)monitor,
                                                 memory_order_acq_rel, memory_order_relaxed))
        return false;
    own_spares = monitor->next_spare;
    return true;
}

static void lock_inflated(struct bucket *bucket) {
    lock_acquire(&bucket->lock, LOCK_SYNC);
    if (atomic_load_explicit(&bucket->word, memory_order_relaxed) == INFLATED) return;
    uintptr_t thin = atomic_exchange_explicit(&bucket->word, INFLATED, memory_order_acq_rel);
    if (!thin) return;
    sanitizer_acquire(&bucket->word);
    address_map_set(&bucket->monitors, (void *)~((struct monitor *)thin)->object, thin);
}

static void unlock_inflated(struct bucket *bucket) {
    if (!bucket->monitors) atomic_store_explicit(&bucket->word, 0, memory_order_release);
    lock_release(&bucket->lock, LOCK_SYNC);
}

static void wait_for_turn(struct bucket *bucket, struct monitor *monitor) {
    monitor->waiters++;
    while (monitor->owner) {
        unsigned turn = monitor->turn;
        monitor->is_signalled = false;
        lock_release(&bucket->lock, LOCK_SYNC);
        thread_sleep_on(&monitor->turn, turn);
        lock_acquire(&bucket->lock, LOCK_SYNC);
    }
    monitor->is_signalled = false;
    monitor->waiters--;
}

static bool enter_inflated(struct bucket *bucket, id object, bool may_wait) {
    lock_inflated(bucket);
    struct monitor *monitor = (struct monitor *)address_map_get(bucket->monitors, object);
    bool is_entered = !monitor || is_mine(monitor) || !monitor->owner || may_wait;
    if (!monitor) {
        monitor = own_spares;
        own_spares = monitor->next_spare;
        address_map_set(&bucket->monitors, object, (uintptr_t)monitor);
        take(monitor, object);
    } else if (is_mine(monitor)) {
        monitor->depth++;
    } else if (is_entered) {
        wait_for_turn(bucket, monitor);
        take(monitor, object);
    }
    unlock_inflated(bucket);
    return is_entered;
}

static SLOW bool enter_slowly(struct bucket *bucket, id object, bool may_wait) {
    struct monitor *held = thinly_held(bucket, object);
    if (held) return ++held->depth;
    need_spare();
    // Most critical sections are short: it is cheaper to wait a little than to inflate.
    for (unsigned attempts = 0; may_wait && attempts < TRIES; lock_back_off(&attempts)) {
        uintptr_t word = atomic_load_explicit(&bucket->word, memory_order_acquire);
        if (!word && try_enter_thinly(bucket, object)) return true;
        if (word == INFLATED || (word && is_mine((struct monitor *)word))) break;
    }
    return enter_inflated(bucket, object, may_wait);
}

FAST bool enter(id object, bool may_wait) {
    struct bucket *bucket = bucket_for(object);
    bool is_entered = (likely(own_spares) && likely(try_enter_thinly(bucket, object))) ||
                      enter_slowly(bucket, object, may_wait);
    sanitizer_acquire(&bucket->word);
    return is_entered;
}

HOT int objc_sync_enter(id object) {
    if (likely(object)) enter(object, true);
    return OBJC_SYNC_SUCCESS;
}

BOOL objc_sync_try_enter(id object) { return !object || enter(object, false); }

// One waiter at a time is woken; it may find that another thread has got in first.
static SLOW int exit_inflated(struct bucket *bucket, id object) {
    lock_inflated(bucket);
    struct monitor *monitor = (struct monitor *)address_map_get(bucket->monitors, object);
    bool is_owner = monitor && is_mine(monitor), must_wake = false;
    if (is_owner && --monitor->depth == 0) {
        monitor->owner = 0;
        must_wake = monitor->waiters && !monitor->is_signalled;
        if (must_wake) {
            monitor->is_signalled = true;
            monitor->turn++;
        } else if (!monitor->waiters) {
            address_map_set(&bucket->monitors, object, 0);
            // It may be another thread's by birth: hoarding such would leak them.
            if (own_spares)
                share_spare(monitor);
            else
                push(&own_spares, monitor);
        }
    }
    unlock_inflated(bucket);
    if (must_wake) thread_wake(&monitor->turn, 1);
    if (!is_owner && options.debug_sync_errors) {
        warn("objc_sync_exit(%p) failed: this thread does not hold that lock", (void *)object);
        if (options.debug_sync_errors == SWITCH_FATAL) fatal("stopped by OBJC_DEBUG_SYNC_ERRORS");
    }
    return is_owner ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}

HOT int objc_sync_exit(id object) {
    if (unlikely(!object)) return OBJC_SYNC_SUCCESS;
    struct bucket *bucket = bucket_for(object);
    sanitizer_release(&bucket->word);
    struct monitor *monitor = thinly_held(bucket, object);
    if (unlikely(!monitor)) return exit_inflated(bucket, object);
    if (unlikely(monitor->depth > 1)) {
        monitor->depth--;
        return OBJC_SYNC_SUCCESS;
    }
    uintptr_t word = (uintptr_t)monitor;
    if (unlikely(!atomic_compare_exchange_strong_explicit(
            &bucket->word, &word, 0, memory_order_acq_rel, memory_order_relaxed)))
        return exit_inflated(bucket, object);
    push(&own_spares, monitor);
    return OBJC_SYNC_SUCCESS;
}

void sync_start(void) { exit_key = thread_exit_key(share_own_spares); }

// The child keeps the monitors of its one thread. Those of the others are simply open again.
static void keep_own_monitors(struct bucket *bucket) {
    uintptr_t word = bucket->word;
    struct address_map *kept = NULL;
    for (struct address_map_cursor each = {0}; address_map_next(bucket->monitors, &each);) {
        struct monitor *monitor = (struct monitor *)each.value;
        monitor->waiters = 0;
        monitor->is_signalled = false;
        if (is_mine(monitor)) address_map_set(&kept, each.key, each.value);
    }
    free(bucket->monitors);
    bucket->monitors = kept;
    if (word == INFLATED ? !kept : word && !is_mine((struct monitor *)word)) bucket->word = 0;
}

void sync_fork(enum fork_phase phase) {
    for (struct bucket *bucket = buckets; bucket < buckets + BUCKET_COUNT; bucket++) {
        if (phase == FORK_CHILD) keep_own_monitors(bucket);
        lock_around_fork(&bucket->lock, LOCK_SYNC, phase);
    }
}

void sync_fork_spares(enum fork_phase phase) { lock_around_fork(&spares_lock, LOCK_LEAF, phase); }
