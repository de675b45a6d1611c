// Allocation: sizes, lifetimes and kinds of class. `size` is how many objects are alive at once.
#import "case.h"

// clang-format off
#define SIZED(bytes)                                           \
    @interface Sized##bytes : Item { char rest[(bytes) - 16]; } \
    @end                                                       \
    @implementation Sized##bytes                               \
    @end
SIZED(48); SIZED(112); SIZED(256); SIZED(1000); SIZED(4096); SIZED(65536); SIZED(1048576);
// clang-format on

// Replaces the oldest object by a new one, again and again. Five rounds come first: calloc leaves
// large blocks untouched until it reuses them, and their page faults are no part of the churn.
static double churn(Class cls, long live, long operations) {
    __strong id *objects = NEW_OBJECTS(live);
    for (long i = 0; i < 5 * live; i++) objects[i % live] = [[cls alloc] init];
    double start = now_ns();
    long done = 0;
    for (; done < operations; done += live) {
        for (long i = 0; i < live; i++) {
            Item *item = [[cls alloc] init];
            CHECK(item->value == 0);
            item->value = 1;
            objects[i] = item;
        }
    }
    double elapsed = now_ns() - start;
    free_objects(objects, live);
    return elapsed / done;
}

CASE(size_16, "ns", 10000) { return churn([Item class], size, 2000000); }
CASE(size_256, "ns", 10000) { return churn([Sized256 class], size, 1000000); }
CASE(size_4k, "ns", 1000) { return churn([Sized4096 class], size, 100000); }
CASE(size_64k, "ns", 100) { return churn([Sized65536 class], size, 10000); }
CASE(size_1m, "ns", 10) { return churn([Sized1048576 class], size, 1000); }

// All are made, and then all die, again and again.
static double bursts(Class cls, long count) {
    enum { ROUNDS = 20 };
    __strong id *objects = NEW_OBJECTS(count);
    double start = 0;
    for (int round = -ROUNDS; round < ROUNDS; round++) {
        if (!round) start = now_ns();
        for (long i = 0; i < count; i++) objects[i] = [[cls alloc] init];
        for (long i = 0; i < count; i++) objects[i] = nil;
    }
    free(objects);
    return (now_ns() - start) / ROUNDS / count;
}

CASE(bursts_4k, "ns", 1000) { return bursts([Sized4096 class], size); }
CASE(bursts_64k, "ns", 100) { return bursts([Sized65536 class], size); }

// Nine in ten die young.
CASE(mixed_lifetimes, "ns", 50000) {
    Class const classes[] = {[Item class],     [Item class],     [Sized48 class],
                             [Sized48 class],  [Sized48 class],  [Sized112 class],
                             [Sized256 class], [Sized1000 class]};
    enum { OPERATIONS = 2000000, NURSERY = 64 };
    __strong id *objects = NEW_OBJECTS(size);
    uint64_t random = 1;
    double start = now_ns();
    for (long i = 0; i < OPERATIONS; i++) {
        long slot = next_random(&random) % (i % 10 ? (long)NURSERY : size);
        objects[slot] = [[classes[next_random(&random) % 8] alloc] init];
    }
    double elapsed = now_ns() - start;
    free_objects(objects, size);
    return elapsed / OPERATIONS;
}

// Each phase fills the table with another size, and one object in fifty outlives its phase.
static double run_phases(long size, bool gives_time) {
    enum { PHASES = 40 };
    Class const phases[] = {[Sized48 class], [Sized256 class], [Item class], [Sized112 class]};
    __strong id *objects = NEW_OBJECTS(size), *survivors = NEW_OBJECTS(size / 5);
    uint64_t random = 1;
    double start = now_ns();
    for (int phase = 0; phase < PHASES; phase++) {
        for (long i = 0; i < size; i++) objects[i] = [[phases[phase % 4] alloc] init];
        for (long i = 0; i < size / 50; i++)
            survivors[next_random(&random) % (size / 5)] = objects[next_random(&random) % size];
    }
    double figure = gives_time ? (now_ns() - start) / PHASES / size : resident_megabytes();
    free_objects(objects, size);
    free_objects(survivors, size / 5);
    return figure;
}

CASE(fragmentation, "MB", 40000) { return run_phases(size, false); }
CASE(fragmenting, "ns", 40000) { return run_phases(size, true); }

// Objects replace each other at random, in a heap where survivors of another size have left gaps.
CASE(churn_among_survivors, "ns", 20000) {
    enum { OPERATIONS = 2000000 };
    __strong id *survivors = NEW_OBJECTS(size), *objects = NEW_OBJECTS(size);
    uint64_t random = 1;
    for (long i = 0; i < size; i++) survivors[i] = [[Sized256 alloc] init];
    for (long i = 0; i < size; i++)
        if (next_random(&random) % 20) survivors[i] = nil;
    double start = now_ns();
    for (long i = 0; i < OPERATIONS; i++)
        objects[next_random(&random) % size] = [[Sized48 alloc] init];
    double elapsed = now_ns() - start;
    free_objects(objects, size);
    free_objects(survivors, size);
    return elapsed / OPERATIONS;
}

@interface Holder : Item {
    id first, second;
}
@end
@implementation Holder
- (instancetype)init {
    if ((self = [super init])) first = second = [[Item alloc] init];
    return self;
}
@end

CASE(arc_ivars, "ns", 10000) { return churn([Holder class], size, 1000000); }

static long counted_alive;
struct Counted {
    Counted() { counted_alive++; }
    ~Counted() { counted_alive--; }
};

@interface Constructed : Item {
    Counted counted;
}
@end
@implementation Constructed
@end

CASE(cxx_ivars, "ns", 10000) {
    double figure = churn([Constructed class], size, 1000000);
    CHECK(counted_alive == 0);
    return figure;
}

static long allocations;

@interface CustomAlloc : Item
@end
@implementation CustomAlloc
#if defined(PEER_LIBOBJC2) || defined(PEER_OBJFW)
+ (instancetype)alloc {
    return [self allocWithZone:NULL];
}
+ (instancetype)allocWithZone:(void *)zone {
    allocations++;
    return [super alloc];
}
#else
+ (instancetype)allocWithZone:(struct _NSZone *)zone {
    allocations++;
    return [super allocWithZone:zone];
}
#endif
@end

CASE(custom_alloc, "ns", 10000) {
    double figure = churn([CustomAlloc class], size, 1000000);
    CHECK(allocations >= 1000000);
    return figure;
}

CASE(custom_root, "ns", 10000) { return churn(objc_getClass("OwnRoot"), size, 1000000); }
