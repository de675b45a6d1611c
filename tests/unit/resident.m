// Threads and survivors keep little more memory resident than they use.
// runtime: apple gnustep
// requires: native !system-heap
#include "inputs/shapes.h"

#include <semaphore.h>
#include <sys/resource.h>

enum { MEBIBYTE = 1 << 20, CROWD = 16000, SIZES = 8 };

static id crowd[CROWD];
static Class kibibyte, sizes[SIZES];
static long resident_at_start;
static sem_t has_worked, may_go_on;

static long growth(void) { return (resident_bytes() - resident_at_start) / MEBIBYTE; }

static void *park(void) {
    sem_post(&has_worked);
    for (;;) pause();
}

static void *make_two(void *place) {
    *(id *)place = [NSObject new];
    return [NSObject new];
}

// The next thread fills the page, although this one has freed an object on it.
static void check_tasks_share_pages(long unused) {
    resident_at_start = resident_bytes();
    for (int i = 0; i < 2000; i++) [(id)join_thread(start_thread(make_two, &crowd[i])) release];
    CHECK(growth() < 3);
}

static void *touch_each_size(void *unused) {
    for (int i = 0; i < SIZES; i++) [[sizes[i] new] release];
    return park();
}

// Whole pages would take 50 MiB.
static void check_idle_threads(long unused) {
    resident_at_start = resident_bytes();
    for (int i = 0; i < 100; i++) {
        start_thread(touch_each_size, NULL);
        sem_wait(&has_worked);
    }
    CHECK(growth() < 16 * getpagesize() / 4096);
}

// A page's worth of neighbours has two or three of these.
static int is_spared(int i) { return i % 25 == 0; }

static void *make_and_free_last(void *unused) {
    for (int i = 0; i < CROWD; i++) crowd[i] = [kibibyte new];
    sem_post(&has_worked);
    sem_wait(&may_go_on);
    for (int i = 0; i < CROWD; i++)
        if (is_spared(i)) [crowd[i] release];
    return park();
}

// Each worker fills 16 MiB, which die by two hands and must serve the next.
static void check_pages_that_owner_empties(long unused) {
    resident_at_start = resident_bytes();
    for (int worker = 0; worker < 8; worker++) {
        start_thread(make_and_free_last, NULL);
        sem_wait(&has_worked);
        for (int i = 0; i < CROWD; i++)
            if (!is_spared(i)) [crowd[i] release];
        sem_post(&may_go_on);
        sem_wait(&has_worked);
    }
    CHECK(growth() < 48);
}

static int asks_for_huge_pages(id object) {
    FILE *maps = fopen("/proc/self/smaps", "r");
    char line[4096];
    uintptr_t start, end;
    int is_inside = 0;
    while (fgets(line, sizeof line, maps) && !(is_inside && strstr(line, "VmFlags:")))
        if (sscanf(line, "%lx-%lx ", &start, &end) == 2) // NOLINT(cert-err34-c)
            is_inside = start <= (uintptr_t)object && (uintptr_t)object < end;
    fclose(maps);
    return strstr(line, " hg") != NULL;
}

// Left to itself, the kernel would in time make all 2 MiB around a survivor resident again.
static void check_purged_memory_stays_away(long unused) {
    enum { LAST = CROWD - 1000 };
    Class large = make_shape(4000, 3).cls;
    for (int i = 0; i < CROWD; i++) crowd[i] = [large new];
    if (!asks_for_huge_pages(crowd[LAST])) {
        CHECK(access("/sys/kernel/mm/transparent_hugepage", F_OK) != 0);
        return;
    }
    for (int i = 0; i < CROWD; i++)
        if (i % 250) RELEASE(crowd[i]);
    CHECK(!asks_for_huge_pages(crowd[LAST]));
    for (int i = 0; i < CROWD; i++)
        if (!crowd[i]) crowd[i] = [large new];
    CHECK(asks_for_huge_pages(crowd[LAST]));
}

static pthread_barrier_t all_have_pages;

static void *touch_and_exit(void *unused) {
    for (int i = 0; i < SIZES; i++) [[sizes[i] new] release];
    pthread_barrier_wait(&all_have_pages);
    return NULL;
}

// The empty pages that a burst has left do not crowd out those that new threads keep reusing.
static void check_threads_reuse_pages(long unused) {
    enum { THREADS = 16, ROUNDS = 10 };
    Class large = make_shape(4000, 3).cls;
    for (int i = 0; i < CROWD; i++) crowd[i] = [large new];
    for (int i = 0; i < CROWD; i++)
        if (i % 400) RELEASE(crowd[i]);
    pthread_barrier_init(&all_have_pages, NULL, THREADS);
    struct rusage before, after;
    for (int round = 0; round < ROUNDS; round++) {
        pthread_t threads[THREADS];
        getrusage(RUSAGE_SELF, &before);
        for (int i = 0; i < THREADS; i++) threads[i] = start_thread(touch_and_exit, NULL);
        for (int i = 0; i < THREADS; i++) join_thread(threads[i]);
    }
    getrusage(RUSAGE_SELF, &after);
    CHECK(after.ru_minflt - before.ru_minflt < THREADS * SIZES / 2); // their stacks take some
}

int main(void) {
    sem_init(&has_worked, 0, 0);
    sem_init(&may_go_on, 0, 0);
    kibibyte = make_shape(1000, 3).cls;
    for (int i = 0; i < SIZES; i++) sizes[i] = make_shape(8 + 16 * i, 3).cls;
    pass_in_children(check_tasks_share_pages, 1);
    pass_in_children(check_idle_threads, 1);
    pass_in_children(check_pages_that_owner_empties, 1);
    pass_in_children(check_purged_memory_stays_away, 1);
    if (!has_feature("checking")) pass_in_children(check_threads_reuse_pages, 1); // it keeps few
}
