// A page's owner counts, loads a weak reference or changes a class as fast as it can, while another
// thread takes the page from it. A heap stops being biased after a few revocations, so each trial
// is a process.
// runtime: apple gnustep
// requires: native !system-heap
#include "process.h"

#include <stdatomic.h>

enum { TRIALS = 180, PAIRS = 200 };

static atomic_int deaths, has_begun, has_finished;
static id weak;

@interface Prize : NSObject
@end

@implementation Prize
- (void)dealloc {
    deaths++;
    [super dealloc];
}
@end

// clang-format off
@interface Second : Prize @end
@implementation Second @end
@interface Third : Prize @end
@implementation Third @end
// clang-format on

static void *contend(void *prize) {
    while (!has_begun) sched_yield();
    for (int i = 0; i < PAIRS; i++) objc_retain(prize);
    for (int i = 0; i < PAIRS; i++) objc_release(prize);
    has_finished = 1;
    return NULL;
}

static void race_counts(void) {
    id prize = [Prize new];
    pthread_t rival = start_thread(contend, prize);
    for (unsigned i = 1; !has_finished; i++) {
        objc_release(objc_retain(prize));
        if (i == PAIRS) has_begun = 1;
        if (i % 20000 == 0) sched_yield();
    }
    join_thread(rival);
    CHECK_EQ([prize retainCount], 1);
    CHECK_EQ(deaths, 0);
    objc_release(prize);
}

static void *drop(void *prize) {
    while (!has_begun) sched_yield();
    objc_release(prize);
    return NULL;
}

static void race_last_release(void) {
    id prize = [Prize new];
    objc_initWeak(&weak, prize);
    pthread_t rival = start_thread(drop, prize);
    for (unsigned i = 1; (prize = objc_loadWeakRetained(&weak)); i++) {
        CHECK_EQ(deaths, 0);
        objc_release(prize);
        if (i == PAIRS) has_begun = 1;
        if (i % 20000 == 0) sched_yield();
    }
    join_thread(rival);
}

static void *swap_classes(void *prize) {
    Class held = [Third class];
    while (!has_begun) sched_yield();
    for (int i = 0; i < PAIRS; i++) held = object_setClass(prize, held);
    has_finished = 1;
    return held;
}

// Three classes go round, and none is lost.
static void race_classes(void) {
    id prize = [Prize new];
    Class held = [Second class];
    pthread_t rival = start_thread(swap_classes, prize);
    for (unsigned i = 1; !has_finished; i++) {
        held = object_setClass(prize, held);
        if (i == PAIRS) has_begun = 1;
        if (i % 20000 == 0) sched_yield();
    }
    Class other = join_thread(rival), left = object_getClass(prize);
    CHECK(held != other && held != left && other != left);
    objc_release(prize);
}

static void run_trial(long trial) {
    void (*const races[])(void) = {race_counts, race_last_release, race_classes};
    races[trial % 3]();
    CHECK_EQ(deaths, 1);
}

int main(void) { pass_in_children(run_trial, TRIALS); }
