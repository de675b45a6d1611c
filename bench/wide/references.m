// Large counts, and many weak references, associations, pools and blocks.
#import "case.h"

CASE(large_count, "ns", 200000) {
    __attribute__((objc_precise_lifetime)) Item *item = [[Item alloc] init];
    __strong id *holders = NEW_OBJECTS(size);
    for (long i = 0; i < size; i++) holders[i] = item; // the array's page faults are not timed
    for (long i = 0; i < size; i++) holders[i] = nil;
    long rounds = 4000000 / size;
    double start = now_ns();
    for (long round = 0; round < rounds; round++) {
        for (long i = 0; i < size; i++) holders[i] = item;
        CHECK(holders[size - 1] == item);
        for (long i = 0; i < size; i++) holders[i] = nil;
    }
    double elapsed = now_ns() - start;
    free(holders);
    return elapsed / (rounds * size);
}

// Each reference is stored, loaded, zeroed and loaded again.
CASE(weak_to_one, "ns", 100000) {
    __weak id *references = (__weak id *)calloc(size, sizeof(id));
    double start = now_ns();
    {
        __attribute__((objc_precise_lifetime)) Item *item = [[Item alloc] init];
        for (long i = 0; i < size; i++) references[i] = item;
        for (long i = 0; i < size; i++) CHECK(references[i] == item);
    }
    for (long i = 0; i < size; i++) CHECK(references[i] == nil);
    return (now_ns() - start) / size;
}

// Each is set, read, and released with its owner.
CASE(associations_on_one, "ns", 1000) {
    Item *value = [[Item alloc] init];
    char *keys = malloc(size);
    long rounds = 30000 / size;
    double start = now_ns();
    for (long round = 0; round < rounds; round++) @autoreleasepool {
            Item *owner = [[Item alloc] init];
            for (long i = 0; i < size; i++)
                objc_setAssociatedObject(owner, keys + i, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
            for (long i = 0; i < size; i++)
                CHECK(objc_getAssociatedObject(owner, keys + i) == value);
        }
    double elapsed = now_ns() - start;
    free(keys);
    return elapsed / (rounds * size);
}

static void autorelease_one(void) {
    __autoreleasing Item *item = [[Item alloc] init];
    CHECK(item != nil);
    KEEP(item);
}

__attribute__((noinline)) static void nest(long depth) {
    @autoreleasepool {
        autorelease_one();
        if (depth > 1) nest(depth - 1);
    }
}

CASE(deep_pools, "ns", 1000) {
    double start = now_ns();
    for (long done = 0; done < 1000000; done += size) nest(size);
    return (now_ns() - start) / 1000000;
}

CASE(wide_pool, "ns", 200000) {
    double start = now_ns();
    for (long done = 0; done < 4000000; done += size) @autoreleasepool {
            for (long i = 0; i < size; i++) autorelease_one();
        }
    return (now_ns() - start) / 4000000;
}

// ObjFW keeps its blocks in its framework, not in its runtime.
#ifndef PEER_OBJFW
CASE(block_copy, "ns", 1000) {
    enum { OPERATIONS = 1000000 };
    Item *item = [[Item alloc] init];
    __strong id *blocks = NEW_OBJECTS(size);
    long sum = 0;
    double start = now_ns();
    for (long i = 0; i < OPERATIONS; i++) {
        long (^block)(void) = ^{
            return item->value + i;
        };
        blocks[i % size] = block;
        sum += block() - i + 1;
    }
    double elapsed = now_ns() - start;
    CHECK(sum == OPERATIONS);
    free_objects(blocks, size);
    return elapsed / OPERATIONS;
}
#endif

__attribute__((noinline)) static void throw_from(long depth) {
    Item *held = [[Item alloc] init];
    if (depth == 1) @throw held;
    throw_from(depth - 1);
    KEEP(held);
}

// Each of `size` frames releases an object as the exception passes. The time is for one frame.
CASE(deep_throw, "ns", 10) {
    enum { FRAMES = 20000 };
    long caught = 0;
    double start = 0;
    for (long frames = -size; frames < FRAMES; frames += size) @autoreleasepool {
            if (!frames) start = now_ns(); // the first throw may load a library
            @try {
                throw_from(size);
            } @catch (Item *item) {
                caught++;
            }
        }
    CHECK(caught == FRAMES / size + 1);
    return (now_ns() - start) / FRAMES;
}

CASE(weak_reassign, "ns", 1000) {
    __strong id *objects = NEW_OBJECTS(size);
    __weak id *references = (__weak id *)calloc(size, sizeof(id));
    for (long i = 0; i < size; i++) objects[i] = [[Item alloc] init];
    uint64_t random = 1;
    double figure = TIME_EACH(1000000, references[i] = objects[next_random(&random) % size]);
    CHECK(references[0] != nil);
    free_objects(objects, size);
    CHECK(references[0] == nil);
    return figure;
}

// As a block that captures a weak `self` does.
CASE(weak_copy, "ns", 1000) {
    __strong id *objects = NEW_OBJECTS(size);
    __weak id *references = (__weak id *)calloc(size, sizeof(id));
    for (long i = 0; i < size; i++) references[i] = objects[i] = [[Item alloc] init];
    return TIME_EACH(1000000, {
        __weak id copy = references[i];
        CHECK(copy == objects[i]);
    });
}

CASE(association_read, "ns", 1000) {
    static char keys[3];
    __strong id *objects = NEW_OBJECTS(size);
    Item *value = [[Item alloc] init];
    for (long i = 0; i < size; i++) {
        objects[i] = [[Item alloc] init];
        for (int key = 0; key < 3; key++)
            objc_setAssociatedObject(objects[i], keys + key, value,
                                     OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }
    return TIME_EACH(1000000, CHECK(objc_getAssociatedObject(objects[i], keys + i % 3) == value));
}

struct frame {
    double x, y, width, height;
};

@interface View : Item
@property struct frame frame;
@end
@implementation View
@end

// An atomic store and load.
CASE(struct_property, "ns", 1000) {
    __strong id *views = NEW_OBJECTS(size);
    for (long i = 0; i < size; i++) views[i] = [[View alloc] init];
    return TIME_EACH(1000000, {
        [views[i] setFrame:(struct frame){.height = (double)i}];
        CHECK([views[i] frame].height == (double)i);
    });
}

__attribute__((noinline)) static long lock_each(__strong id *objects, long count) {
    @synchronized(*objects) {
        return count > 1 ? 1 + lock_each(objects + 1, count - 1) : 1;
    }
}

// `size` locks are held at once.
CASE(nested_locks, "ns", 10) {
    enum { LOCKS = 500000 };
    __strong id *objects = NEW_OBJECTS(size);
    for (long i = 0; i < size; i++) objects[i] = [[Item alloc] init];
    double start = now_ns();
    for (long done = 0; done < LOCKS; done += size) CHECK(lock_each(objects, size) == size);
    return (now_ns() - start) / LOCKS;
}
