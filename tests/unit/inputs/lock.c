// flags: -std=gnu23
#include "base/lock.h"
#include "test.h"

#include <sched.h>
#include <time.h>

enum { ROUNDS = 20000, MOST_SECONDS = 3, TURNS = 50, SKIPPED = 77 };
enum { CLAIMED = 1, VISITED, FINISHED };

static lock_t lock;
static atomic_int stage;
static volatile long counter;

// A store to a line that is in no cache holds the later ones back, which widens the race.
static volatile char far_away[1 << 26];

static void count(uint64_t *seed) {
    far_away[random_below(seed, sizeof far_away)] = 1;
    lock_acquire(&lock, LOCK_LEAF);
    counter = counter + 1;
    lock_release(&lock, LOCK_LEAF);
}

static void *visit(void *unused) {
    uint64_t seed = 2;
    for (int seen; (seen = stage) != FINISHED;) {
        if (seen != CLAIMED) {
            sched_yield();
            continue;
        }
        for (int i = 0; i < TURNS; i++) count(&seed);
        stage = VISITED;
    }
    return unused;
}

int main(void) {
    if (!barrier_start()) return SKIPPED;
    pthread_t visitor = start_thread(visit, NULL);
    uint64_t seed = 1;
    time_t end = time(NULL) + MOST_SECONDS;
    for (int round = 0; round < ROUNDS && time(NULL) < end; round++) {
        lock_allow_sole_users();
        counter = 0;
        count(&seed);
        CHECK_EQ(lock_users[LOCK_LEAF].sole, thread_identity());
        long turns = 1;
        for (stage = CLAIMED; stage != VISITED; turns++) count(&seed);
        CHECK_EQ(counter, turns + TURNS);
        CHECK_EQ(lock_users[LOCK_LEAF].sole, LOCK_SHARED);
    }
    stage = FINISHED;
    join_thread(visitor);
}
