// B46: @synchronized.
// runtime: apple gnustep
// run:
// run: OBJC_DEBUG_SYNC_ERRORS=YES
// stderr: objc_sync_exit
// run: OBJC_DEBUG_SYNC_ERRORS=FATAL
// status: abort
// stderr: objc_sync_exit
#include "test.h"
#include <objc/objc-sync.h>

enum { LOCKS = 40, THREADS = 4, ROUNDS = 4000 };
static id locks[LOCKS];
static long counters[LOCKS];

static void *exit_without_entering(void *object) { return (void *)(long)objc_sync_exit(object); }

static void *count(void *first) {
    uint64_t seed = (uintptr_t)first;
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t low = random_below(&seed, LOCKS), high = low + random_below(&seed, LOCKS - low);
        @synchronized(locks[low]) {
            long before = counters[low];
            if (round % 200 == 0) usleep(50);
            counters[low] = before + 1;
            @synchronized(locks[high]) {
                counters[high]++;
            }
        }
    }
    return NULL;
}

#ifndef TEST_GNUSTEP
static void *try_entering(void *object) {
    return (void *)(long)(objc_sync_try_enter(object) && objc_sync_exit(object) == 0);
}

static void any_address(void) {
    id volatile none = nil;
    CHECK(objc_sync_enter(none) == 0 && objc_sync_exit(none) == 0 && objc_sync_exit(none) == 0);
    for (long i = 1; i <= 1000; i++) CHECK_EQ(objc_sync_enter((id)(i * 16)), 0);
    CHECK(try_entering((void *)16) && !join_thread(start_thread(try_entering, (void *)16)));
    for (long i = 1; i <= 1000; i++) CHECK_EQ(objc_sync_exit((id)(i * 16)), 0);
    CHECK(join_thread(start_thread(try_entering, (void *)16)));
}
#endif

int main(void) {
    for (int i = 0; i < LOCKS; i++) locks[i] = i ? (id)[NSObject new] : [NSObject class];
    CHECK_EQ(objc_sync_exit(locks[1]), -1);
    for (int i = 0; i < 300; i++) CHECK_EQ(objc_sync_enter(locks[1]), 0);
    CHECK_EQ(join_thread(start_thread(exit_without_entering, locks[1])), -1);
    for (int i = 0; i < 300; i++) CHECK_EQ(objc_sync_exit(locks[1]), 0);
    @try {
        @synchronized(locks[1]) {
            @throw locks[1];
        }
    } @catch (id thrown) {
        CHECK_EQ(objc_sync_exit(thrown), -1);
    }
#ifndef TEST_GNUSTEP
    any_address();
#endif
    pthread_t threads[THREADS];
    long total = 0;
    for (long i = 0; i < THREADS; i++) threads[i] = start_thread(count, (void *)i);
    for (int i = 0; i < THREADS; i++) join_thread(threads[i]);
    for (int i = 0; i < LOCKS; i++) total += counters[i];
    CHECK_EQ(total, 2 * THREADS * ROUNDS);
}
