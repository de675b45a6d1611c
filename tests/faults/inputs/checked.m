// A correct program, or with an argument, one that has that fault.
#include "workload.h"

static long total;

static void *add_under_lock(void *thing) {
    for (int i = 0; i < 200; i++) {
        @autoreleasepool {
            ((Thing *)thing).other = [[Thing new] autorelease];
            CHECK_EQ([((Thing *)thing).other answer], 42);
        }
        @synchronized(thing) {
            total++;
        }
    }
    [(id)thing release];
    return NULL;
}

// TSan can miss two writes at one instant, so they take turns in a way that orders nothing.
static void *add_without_lock(void *unused) {
    static int arrivals, finished;
    int turn = __atomic_fetch_add(&arrivals, 1, __ATOMIC_RELAXED);
    while (__atomic_load_n(&finished, __ATOMIC_RELAXED) < turn) sched_yield();
    total++;
    __atomic_fetch_add(&finished, 1, __ATOMIC_RELAXED);
    return NULL;
}

// A pool or a lock that once held it must not hide the leak.
static void leak(void) {
    @autoreleasepool {
        id thing = [[[Thing new] retain] autorelease];
        @synchronized(thing) {
            total++;
        }
    }
}

__attribute__((noinline)) static void wipe_stack(void) {
    char room[8192];
    explicit_bzero(room, sizeof room);
}

int main(int argc, char **argv) {
    Thing *thing = [Thing new];
    void *(*add)(void *) = chosen(argv, "race") ? add_without_lock : add_under_lock;
    pthread_t first = start_thread(add, [thing retain]), second = start_thread(add, [thing retain]);
    join_thread(first);
    join_thread(second);
    [thing release];
    if (chosen(argv, "send")) return [thing answer];
    if (chosen(argv, "release")) [thing release];
    if (chosen(argv, "leak")) leak();
    if (argc == 1) run_workload();
    wipe_stack();
}
