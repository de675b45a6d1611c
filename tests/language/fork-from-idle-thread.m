// A thread that has never used the runtime forks while another is taking locks with plain stores.
// The child must not wait for that other thread, which it does not have.
// runtime: apple gnustep
// requires: native !sanitized
#include "process.h"

#include <stdbool.h>

enum { FORKS = 300, OBJECTS = 64, SECONDS = 20 };

// Few fit on a page, so the heap's lock is taken often.
@interface Large : NSObject {
    char bytes[8000];
}
@end
@implementation Large
@end

static bool is_done;

static void fill_pages(void) {
    id objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) CHECK(objects[i] = [Large new]);
    for (int i = 0; i < OBJECTS; i++) [objects[i] release];
}

static void fill_pages_in_time(long unused) {
    alarm(SECONDS);
    fill_pages();
}

static void *fork_often(void *unused) {
    pass_in_children(fill_pages_in_time, FORKS);
    __atomic_store_n(&is_done, true, __ATOMIC_RELAXED);
    return unused;
}

int main(void) {
    fill_pages();
    pthread_t forker = start_thread(fork_often, NULL);
    while (!__atomic_load_n(&is_done, __ATOMIC_RELAXED)) fill_pages();
    join_thread(forker);
}
