// Random changes to one object's associations agree with an array, as they grow many and few.
// runtime: apple gnustep
#include "test.h"

enum { KEYS = 300, VALUES = 4, PHASES = 12, STEPS = 2000 };

static id values[VALUES], expected[KEYS];
static bool is_retained[KEYS];

// The first key is null.
static const void *key_at(uintptr_t index) { return (const void *)(index * 8); }

static void check(id owner) {
    NSUInteger counts[VALUES] = {0};
    for (int i = 0; i < KEYS; i++) {
        CHECK_EQ(objc_getAssociatedObject(owner, key_at(i)), expected[i]);
        for (int v = 0; v < VALUES; v++) counts[v] += is_retained[i] && expected[i] == values[v];
    }
    for (int v = 0; v < VALUES; v++) CHECK_EQ([values[v] retainCount], counts[v] + 1);
}

// A tagged pointer's bits may look like an address in the heap's range, used or not.
static void check_tagged_owners(void) {
    for (uintptr_t distance = 0; distance < 1UL << 36; distance = 2 * distance + 4096) {
        id owner = (id)(((uintptr_t)values[0] + distance) | 1);
        objc_setAssociatedObject(owner, values, values[1], OBJC_ASSOCIATION_ASSIGN);
        CHECK_EQ(objc_getAssociatedObject(owner, values), values[1]);
        objc_removeAssociatedObjects(owner);
    }
}

int main(void) {
    uint64_t seed = 1;
    for (int v = 0; v < VALUES; v++) values[v] = [NSObject new];
    check_tagged_owners();
    id owner = [NSObject new];
    for (int phase = 0; phase < PHASES; phase++) {
        for (int step = 0; step < STEPS; step++) {
            uint32_t i = random_below(&seed, KEYS);
            bool sets = random_below(&seed, 100) < (phase % 2 ? 1 : 80);
            expected[i] = sets ? values[random_below(&seed, VALUES)] : nil;
            is_retained[i] = random_below(&seed, 2);
            objc_setAssociatedObject(owner, key_at(i), expected[i],
                                     is_retained[i] ? OBJC_ASSOCIATION_RETAIN_NONATOMIC
                                                    : OBJC_ASSOCIATION_ASSIGN);
            if (step % 50 == 0) check(owner);
        }
        if (phase % 4 == 2) {
            objc_removeAssociatedObjects(owner);
            memset(expected, 0, sizeof expected);
        }
        check(owner);
    }
    [owner release];
    for (int v = 0; v < VALUES; v++) CHECK_EQ([values[v] retainCount], 1);
}
