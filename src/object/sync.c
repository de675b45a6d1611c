// An address picks a bucket. While one thread holds one object's lock there and nobody waits, the
// bucket is thin: its word holds that thread and its depth, and entering and leaving are one
// compare-and-swap each. Otherwise the word is INFLATED, and the bucket's lock guards a map of
// monitors. The object is never read.
#include "object/sync.h"

#include "base/address_map.h"
#include "base/fatal.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/thread.h"

#include <objc/objc-internal.h>
#include <objc/objc-sync.h>

enum { BUCKET_BITS = 8, BUCKET_COUNT = CHECKING ? 1 : 1 << BUCKET_BITS, TRIES = 8 };

// A thin word is a thread's identity above the number of times that it has entered again.
enum { INFLATED = 1, THREAD_SHIFT = 8, MOST_REENTRIES = CHECKING ? 1 : (1 << THREAD_SHIFT) - 1 };

struct monitor {
    uintptr_t owner; // or 0
    size_t depth;
    unsigned waiters;
    bool is_signalled;
    atomic_uint turn;
};

static struct bucket {
    _Alignas(CACHE_LINE) atomic_uintptr_t word;
    // Whose lock is held thinly. The holder sets it just after taking the word, and clears it just
    // before giving that up. Relaxed: the word's swaps order it.
    _Atomic(id) object;
    lock_t lock;
    struct address_map *monitors;
} buckets[BUCKET_COUNT];

FAST struct bucket *bucket_for(id object) {
    return &buckets[((uintptr_t)object * 0x9e3779b97f4a7c15 >> (64 - BUCKET_BITS)) % BUCKET_COUNT];
}

FAST uintptr_t own_word(void) { return thread_identity() << THREAD_SHIFT; }

FAST bool swap_word(struct bucket *bucket, uintptr_t old, uintptr_t new) {
    return atomic_compare_exchange_strong_explicit(&bucket->word, &old, new, memory_order_acq_rel,
                                                   memory_order_relaxed);
}

FAST id thin_object(struct bucket *bucket) {
    return atomic_load_explicit(&bucket->object, memory_order_relaxed);
}

FAST void set_thin_object(struct bucket *bucket, id object) {
    atomic_store_explicit(&bucket->object, object, memory_order_relaxed);
}

// Under TSan every bucket inflates, so that it sees the bucket's lock.
FAST bool try_enter_vacant(struct bucket *bucket, id object) {
    if (sanitizer_watches_threads() || unlikely(!swap_word(bucket, 0, own_word()))) return false;
    set_thin_object(bucket, object);
    return true;
}

// The word, if this thread holds this object's lock thinly; otherwise 0.
FAST uintptr_t thinly_held(struct bucket *bucket, id object) {
    uintptr_t word = atomic_load_explicit(&bucket->word, memory_order_relaxed);
    return word - own_word() <= MOST_REENTRIES && thin_object(bucket) == object ? word : 0;
}

static struct monitor *add_monitor(struct bucket *bucket, id object) {
    struct monitor *monitor = memory_zeroed(sizeof *monitor);
    address_map_set(&bucket->monitors, object, (uintptr_t)monitor);
    return monitor;
}

// A thin holder that finds its word gone puts the object back, and then needs the bucket's lock.
static void lock_inflated(struct bucket *bucket) {
    lock_acquire(&bucket->lock, LOCK_SYNC);
    if (atomic_load_explicit(&bucket->word, memory_order_relaxed) == INFLATED) return;
    uintptr_t thin = atomic_exchange_explicit(&bucket->word, INFLATED, memory_order_acq_rel);
    if (!thin) return;
    id object;
    for (unsigned attempts = 0; !(object = thin_object(bucket));) lock_back_off(&attempts);
    struct monitor *monitor = add_monitor(bucket, object);
    monitor->owner = thin >> THREAD_SHIFT;
    monitor->depth = 1 + thin % (1 << THREAD_SHIFT);
}

static void unlock_inflated(struct bucket *bucket) {
    if (!bucket->monitors) {
        set_thin_object(bucket, nil);
        atomic_store_explicit(&bucket->word, 0, memory_order_release);
    }
    lock_release(&bucket->lock, LOCK_SYNC);
}

static void wait_for_turn(struct bucket *bucket, struct monitor *monitor) {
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

static bool enter_inflated(struct bucket *bucket, id object, bool may_wait) {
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

static SLOW bool enter_slowly(struct bucket *bucket, id object, bool may_wait) {
    uintptr_t held = thinly_held(bucket, object);
    if (held && held - own_word() < MOST_REENTRIES && swap_word(bucket, held, held + 1))
        return true;
    // Most critical sections are short: it is cheaper to wait a little than to inflate.
    for (unsigned attempts = 0; may_wait && attempts < TRIES; lock_back_off(&attempts)) {
        uintptr_t word = atomic_load_explicit(&bucket->word, memory_order_relaxed);
        if (!word && try_enter_vacant(bucket, object)) return true;
        if (word == INFLATED || word >> THREAD_SHIFT == thread_identity()) break;
        if (sanitizer_watches_threads()) break;
    }
    return enter_inflated(bucket, object, may_wait);
}

static SLOW int enter_after_waiting(struct bucket *bucket, id object) {
    return enter_slowly(bucket, object, true) ? OBJC_SYNC_SUCCESS
                                              : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}

HOT int objc_sync_enter(id object) {
    struct bucket *bucket = bucket_for(object);
    if (unlikely(!object) || likely(try_enter_vacant(bucket, object))) return OBJC_SYNC_SUCCESS;
    return enter_after_waiting(bucket, object);
}

BOOL objc_sync_try_enter(id object) {
    struct bucket *bucket = bucket_for(object);
    return !object || try_enter_vacant(bucket, object) || enter_slowly(bucket, object, false);
}

// One waiter at a time is woken; it may find that another thread has got in first. The monitor may
// be freed before the wake-up, which is harmless: a futex sleeper must expect spurious ones.
static int exit_inflated(struct bucket *bucket, id object) {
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

static SLOW int exit_slowly(struct bucket *bucket, id object) {
    if (!object) return OBJC_SYNC_SUCCESS;
    uintptr_t held = thinly_held(bucket, object);
    if (held > own_word() && swap_word(bucket, held, held - 1)) return OBJC_SYNC_SUCCESS;
    return exit_inflated(bucket, object);
}

HOT int objc_sync_exit(id object) {
    struct bucket *bucket = bucket_for(object);
    if (likely(atomic_load_explicit(&bucket->word, memory_order_relaxed) == own_word()) &&
        likely(thin_object(bucket) == object)) {
        set_thin_object(bucket, nil);
        if (likely(swap_word(bucket, own_word(), 0))) return OBJC_SYNC_SUCCESS;
        set_thin_object(bucket, object);
    }
    return exit_slowly(bucket, object);
}

// The child keeps the locks of its one thread. Those of the others are simply open again.
static void keep_own_locks(struct bucket *bucket) {
    struct address_map *kept = NULL;
    for (struct address_map_cursor each = {0}; address_map_next(bucket->monitors, &each);) {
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
    if (kept || bucket->word >> THREAD_SHIFT == thread_identity()) return;
    bucket->object = nil;
    bucket->word = 0;
}

void sync_fork(enum fork_phase phase) {
    for (struct bucket *bucket = buckets; bucket < buckets + BUCKET_COUNT; bucket++) {
        if (phase == FORK_CHILD) keep_own_locks(bucket);
        lock_around_fork(&bucket->lock, LOCK_SYNC, phase);
    }
}
