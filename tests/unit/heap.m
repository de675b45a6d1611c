// The heap, through classes of many sizes: each object is aligned, zeroed and apart from all
// others, whichever thread frees it, and memory that is free is reused or goes back to the system.
// runtime: apple gnustep
#include "inputs/shapes.h"

#include <sys/resource.h>

enum { SHAPES = 120, PLACES = 2000, MEBIBYTE = 1 << 20, CROWD = 64 * MEBIBYTE / 1024 };

static struct shape shapes[SHAPES];

static struct place {
    id object;
    const struct shape *shape;
    unsigned char fill;
} places[PLACES];

static void vacate(struct place *place) {
    if (place->object) checked_bytes(place->object, place->shape, place->fill);
    RELEASE(place->object);
}

static void *churn(void *seed) {
    for (int step = 0; step < 3 * PLACES; step++) {
        struct place *place = &places[random_below(seed, PLACES)];
        vacate(place);
        if (!random_below(seed, 4)) continue;
        const struct shape *shape = &shapes[random_below(seed, SHAPES)];
        id object = step % 8 ? [shape->cls new] : class_createInstance(shape->cls, 0);
        *place = (struct place){object, shape, 1 + random_below(seed, 255)};
        memset(checked_bytes(object, shape, 0), place->fill, shape->size);
    }
    return NULL;
}

// Each thread frees what the main thread made and what exited ones left.
static void check_against_model(void) {
    uint64_t seed = 1;
    for (int i = 0; i < SHAPES; i++) {
        size_t size = i < 40 ? 8 * (i + 1) : 1 + random_below(&seed, 1U << (6 + i % 9));
        shapes[i] = make_shape(size, i < 40 ? 3 : random_below(&seed, 9));
    }
    for (int round = 0; round < 6; round++) {
        churn(&seed);
        join_thread(start_thread(churn, &seed));
    }
    for (int i = 0; i < PLACES; i++) vacate(&places[i]);
}

static Class kibibyte;
static id crowd[CROWD];

static void *gather(void *unused) {
    for (int i = 0; i < CROWD; i++)
        if (!crowd[i]) crowd[i] = [kibibyte new];
    return NULL;
}

static void *disperse(void *sparing_some) {
    for (int i = 0; i < CROWD; i++)
        if (!sparing_some || i % 16) RELEASE(crowd[i]);
    return NULL;
}

static long growth(long start) { return (resident_bytes() - start) / MEBIBYTE; }

static void check_memory_returns(void) {
    kibibyte = make_shape(1000, 3).cls;
    const long start = resident_bytes();
    gather(NULL);
    CHECK(growth(start) > 32);
    disperse(NULL);
    CHECK(growth(start) < 32);

    // What another thread frees goes back, although the thread that made it does nothing more.
    for (int round = 0; round < 3; round++) {
        gather(NULL);
        CHECK(growth(start) < 96);
        join_thread(start_thread(disperse, NULL));
        CHECK(growth(start) < 32);
    }
    gather(NULL);
    disperse(NULL);

    // The gaps in an exited thread's pages are filled, and its pages are given back.
    for (int round = 0; round < 3; round++) {
        join_thread(start_thread(gather, NULL));
        CHECK(growth(start) < 96);
        join_thread(start_thread(disperse, crowd));
    }
    disperse(NULL);
    CHECK(growth(start) < 32);
}

// Objects too large for a page come from malloc, which must not hand a burst's memory back at once.
static void check_bursts_reuse_memory(long pass) {
    enum { BYTES = 64 << 10 };
    const int burst = pass % 2 ? 100 : 700;
    Class large = make_shape(BYTES, 3).cls;
    struct rusage before, after;
    for (int round = 0; round < 12; round++) {
        getrusage(RUSAGE_SELF, &before);
        for (int i = 0; i < burst; i++) crowd[i] = [large new];
        for (int i = 0; i < burst; i++) RELEASE(crowd[i]);
    }
    getrusage(RUSAGE_SELF, &after);
    CHECK(after.ru_minflt - before.ru_minflt < burst / 10);
}

int main(void) {
    bool has_usual_memory = has_feature("native") && !has_feature("system-heap");
    if (has_usual_memory) pass_in_children(check_bursts_reuse_memory, 2);
    check_against_model();
    if (has_usual_memory) check_memory_returns();
}
