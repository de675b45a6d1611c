// The first contention for a lock races with its holder's leaving, which until then is a plain
// store. That happens once for each bucket of locks, so the race is run in many processes.
// runtime: apple gnustep
#include "process.h"
#include <objc/objc-sync.h>
#include <stdbool.h>

enum { PROCESSES = 12, LOCKS = 512, ATTEMPTS = 20, SECONDS = 50 };

static id locks[LOCKS];
static int current;
static bool has_started;

static void *hold_repeatedly(void *unused) {
    for (int index; (index = __atomic_load_n(&current, __ATOMIC_RELAXED)) < LOCKS;) {
        CHECK_EQ(objc_sync_enter(locks[index]), 0);
        CHECK_EQ(objc_sync_enter(locks[index]), 0);
        CHECK_EQ(objc_sync_exit(locks[index]), 0);
        CHECK_EQ(objc_sync_exit(locks[index]), 0);
        if (index == LOCKS - 1) __atomic_store_n(&has_started, true, __ATOMIC_RELAXED);
    }
    return unused;
}

// Leaving a lock that one does not hold contends for it at once, with no spinning first.
static void race(long unused) {
    alarm(SECONDS);
    __atomic_store_n(&current, LOCKS - 1, __ATOMIC_RELAXED);
    pthread_t holder = start_thread(hold_repeatedly, NULL);
    while (!__atomic_load_n(&has_started, __ATOMIC_RELAXED)) usleep(10);
    for (int index = 0; index < LOCKS; index++) {
        __atomic_store_n(&current, index, __ATOMIC_RELAXED);
        for (int i = 0; i < ATTEMPTS; i++) CHECK_EQ(objc_sync_exit(locks[index]), -1);
    }
    __atomic_store_n(&current, LOCKS, __ATOMIC_RELAXED);
    join_thread(holder);
    for (int index = 0; index < LOCKS; index++) {
        CHECK_EQ(objc_sync_enter(locks[index]), 0);
        CHECK_EQ(objc_sync_exit(locks[index]), 0);
        CHECK_EQ(objc_sync_exit(locks[index]), -1);
    }
}

int main(void) {
    for (int i = 0; i < LOCKS; i++) locks[i] = [NSObject new];
    pass_in_children(race, PROCESSES);
}
