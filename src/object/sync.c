// The slow paths of @synchronized: entering again, waiting, and inflated buckets.
#include "object/sync.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "base/options.h"

#include <objc/objc-internal.h>
#include <objc/objc-sync.h>

enum { TRIES = 8, MOST_REENTRIES = CHECKING ? 1 : (1 << SYNC_THREAD_SHIFT) - 1 };

struct monitor {
    uintptr_t owner; // or 0
    size_t depth;
    unsigned waiters;
    bool is_signalled;
    atomic_uint turn;
};

struct sync_bucket sync_buckets[SYNC_BUCKETS];

// The word, if this thread holds this object's lock thinly; otherwise 0.
FAST uintptr_t thinly_held(struct sync_bucket *bucket, id object) {
    uintptr_t word = atomic_load_explicit(&bucket->word, memory_order_relaxed);
    return word - sync_own_word() <= MOST_REENTRIES && sync_thin_object(bucket) == object ? word
                                                                                          : 0;
}

static struct monitor *add_monitor(struct sync_bucket *bucket, id object) {
    struct monitor *monitor = memory_zeroed(sizeof *monitor);
    address_map_set(&bucket->monitors, object, (uintptr_t)monitor);
    return monitor;
}

// A holder that missed the flag may have cleared the object and not yet stored the word.
static void end_plain_stores(struct sync_bucket *bucket) {
    if (!barrier_is_ready || bucket->was_contended) return;
    bucket->was_contended = true;
    barrier_impose();
    for (unsigned attempts = 0; bucket->word && !sync_thin_object(bucket);)
        lock_back_off(&attempts);
}

// A thin holder that finds its word gone puts the object back, and then needs the bucket's lock.
static void lock_inflated(struct sync_bucket *bucket) {
    lock_acquire(&bucket->lock, LOCK_SYNC);
    uintptr_t word = atomic_load_explicit(&bucket->word, memory_order_relaxed);
    if (word == SYNC_INFLATED || (!word && sync_swap(bucket, 0, SYNC_INFLATED))) return;
    if (word >> SYNC_THREAD_SHIFT != thread_identity()) end_plain_stores(bucket);
    uintptr_t thin = atomic_exchange_explicit(&bucket->word, SYNC_INFLATED, memory_order_acq_rel);
    if (!thin) return;
    id object;
    for (unsigned attempts = 0; !(object = sync_thin_object(bucket));) lock_back_off(&attempts);
    struct monitor *monitor = add_monitor(bucket, object);
    monitor->owner = thin >> SYNC_THREAD_SHIFT;
    monitor->depth = 1 + thin % (1 << SYNC_THREAD_SHIFT);
}

static void unlock_inflated(struct sync_bucket *bucket) {
    if (!bucket->monitors) {
        sync_set_thin_object(bucket, nil);
        atomic_store_explicit(&bucket->word, 0, memory_order_release);
    }
    lock_release(&bucket->lock, LOCK_SYNC);
}

static void wait_for_turn(struct sync_bucket *bucket, struct monitor *monitor) {
    monitor->waiters++;
    while (monitor->owner) {
        unsigned turn = monitor->turn;
        lock_release(&bucket->lock, LOCK_SYNC);
        thread_sleep_on(&monitor->turn, turn);
        lock_acquire(&bucket->lock, LOCK_SYNC);
        monitor->is_signalled = false;
    }
    monitor->waiters--;
}

static bool enter_inflated(struct sync_bucket *bucket, id object, bool may_wait) {
    lock_inflated(bucket);
    struct monitor *monitor = (struct monitor *)address_map_get(bucket->monitors, object);
    if (!monitor) monitor = add_monitor(bucket, object);
    if (may_wait && monitor->owner != thread_identity()) wait_for_turn(bucket, monitor);
    if (!monitor->owner) monitor->owner = thread_identity();
    bool is_entered = monitor->owner == thread_identity();
    monitor->depth += is_entered;
    unlock_inflated(bucket);
    return is_entered;
}

static SLOW bool enter(struct sync_bucket *bucket, id object, bool may_wait) {
    uintptr_t held = thinly_held(bucket, object);
    if (held && held - sync_own_word() < MOST_REENTRIES &&
        sync_change_held(bucket, object, held, held + 1))
        return true;
    // Most critical sections are short: it is cheaper to wait a little than to inflate.
    for (unsigned attempts = 0; may_wait && attempts < TRIES; lock_back_off(&attempts)) {
        uintptr_t word = atomic_load_explicit(&bucket->word, memory_order_relaxed);
        if (!word && sync_try_enter_vacant(bucket, object)) return true;
        if (word == SYNC_INFLATED || word >> SYNC_THREAD_SHIFT == thread_identity()) break;
        if (sanitizer_watches_threads()) break;
    }
    return enter_inflated(bucket, object, may_wait);
}

SLOW int sync_enter_slowly(struct sync_bucket *bucket, id object) {
    return enter(bucket, object, true) ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}

BOOL objc_sync_try_enter(id object) {
    struct sync_bucket *bucket = sync_bucket_for(object);
    return !object || sync_try_enter_vacant(bucket, object) || enter(bucket, object, false);
}

// One waiter at a time is woken; it may find that another thread has got in first. The monitor may
// be freed before the wake-up, which is harmless: a futex sleeper must expect spurious ones.
static int exit_inflated(struct sync_bucket *bucket, id object) {
    lock_inflated(bucket);
    struct monitor *monitor = (struct monitor *)address_map_get(bucket->monitors, object);
    bool is_owner = monitor && monitor->owner == thread_identity();
    atomic_uint *to_wake = NULL;
    if (is_owner && --monitor->depth == 0) {
        monitor->owner = 0;
        if (!monitor->waiters) {
            free((void *)address_map_set(&bucket->monitors, object, 0));
        } else if (!monitor->is_signalled) {
            monitor->is_signalled = true;
            ++*(to_wake = &monitor->turn);
        }
    }
    unlock_inflated(bucket);
    if (to_wake) thread_wake(to_wake, 1);
    if (!is_owner && options.debug_sync_errors) {
        warn("objc_sync_exit(%p) failed: this thread does not hold that lock", (void *)object);
        if (options.debug_sync_errors == SWITCH_FATAL) fatal("stopped by OBJC_DEBUG_SYNC_ERRORS");
    }
    return is_owner ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}

SLOW int sync_exit_slowly(struct sync_bucket *bucket, id object) {
    if (!object) return OBJC_SYNC_SUCCESS;
    uintptr_t held = thinly_held(bucket, object);
    if (held > sync_own_word() && sync_change_held(bucket, object, held, held - 1))
        return OBJC_SYNC_SUCCESS;
    return exit_inflated(bucket, object);
}

// The child keeps the locks of its one thread. Those of the others are simply open again.
static void keep_own_locks(struct sync_bucket *bucket) {
    struct address_map *kept = NULL;
    for (struct address_map_cursor each = {}; address_map_next(bucket->monitors, &each);) {
        struct monitor *monitor = (struct monitor *)each.value;
        monitor->waiters = 0;
        monitor->is_signalled = false;
        if (monitor->owner == thread_identity())
            address_map_set(&kept, each.key, each.value);
        else
            free(monitor);
    }
    free(bucket->monitors);
    bucket->monitors = kept;
    if (kept || bucket->word >> SYNC_THREAD_SHIFT == thread_identity()) return;
    bucket->object = nil;
    bucket->word = 0;
}

void sync_fork(enum fork_phase phase) {
    for (struct sync_bucket *bucket = sync_buckets; bucket < sync_buckets + SYNC_BUCKETS;
         bucket++) {
        if (phase == FORK_CHILD) keep_own_locks(bucket);
        lock_around_fork(&bucket->lock, LOCK_SYNC, phase);
    }
}
