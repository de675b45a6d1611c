// Seeded random retains, pools, weak stores and associations, checked against a plain model.
// runtime: apple gnustep
// run: 1
// run: 2
// run: OBJC_SYSTEM_HEAP=YES 3
// run(apple): OBJC_DISABLE_NONPOINTER_ISA=YES 4
#include "test.h"

enum { OBJECTS = 60, SLOTS = 100, KEYS = 6, POOL = 4000, STEPS = 60000, NONE = -1, MARK = -2 };

static struct {
    id object; // nil once deallocated
    int count, held, attached[KEYS];
} model[OBJECTS];
static id slots[SLOTS];
static int slot_targets[SLOTS], pooled[POOL], pool_size;
static void *tokens[POOL];
static uint64_t seed;

@interface Tracked : NSObject {
  @public
    int index;
}
@end
@implementation Tracked
- (void)dealloc {
    CHECK(model[index].object == self && model[index].count == 0);
    model[index].object = nil;
    [super dealloc];
}
@end

static int pick(int limit) { return (int)random_below(&seed, limit); }

static void model_release(int index) {
    if (index < 0 || --model[index].count) return;
    for (int i = 0; i < SLOTS; i++)
        if (slot_targets[i] == index) slot_targets[i] = NONE;
    for (int key = 0; key < KEYS; key++) model_release(model[index].attached[key]);
}

static void create(int index) {
    Tracked *object = pick(2) ? [Tracked new] : class_createInstance([Tracked class], pick(300));
    object->index = index;
    model[index].object = object;
    model[index].count = model[index].held = 1;
    for (int key = 0; key < KEYS; key++) model[index].attached[key] = NONE;
}

static void push(void) {
    tokens[pool_size] = objc_autoreleasePoolPush();
    pooled[pool_size++] = MARK;
}

static void pop(void) {
    while (pooled[--pool_size] != MARK) model_release(pooled[pool_size]);
    objc_autoreleasePoolPop(tokens[pool_size]);
}

/// Only to a later object, so that there is no cycle.
static void attach(int index) {
    int key = pick(KEYS), value = pick(OBJECTS);
    if (value <= index || !model[value].object)
        value = NONE;
    else
        model[value].count++;
    model_release(model[index].attached[key]);
    model[index].attached[key] = value;
    objc_setAssociatedObject(model[index].object, &slots[key],
                             value < 0 ? nil : model[value].object,
                             OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

static void give_up(int index, bool later) {
    if (!model[index].held) return;
    model[index].held--;
    later ? (void)(pooled[pool_size++] = index) : model_release(index);
    later ? (void)[model[index].object autorelease] : [model[index].object release];
}

static void act(int index) {
    int slot = pick(SLOTS), target = slot_targets[slot];
    switch (pick(8)) {
    case 0:
        CHECK(objc_loadWeakRetained(&slots[slot]) == (target < 0 ? nil : model[target].object));
        if (target >= 0) model[target].count++, model[target].held++;
        break;
    case 1:
        objc_storeWeak(&slots[slot], model[index].object);
        slot_targets[slot] = index;
        break;
    case 2: attach(index); break;
    case 3: give_up(index, true); break;
    case 4: pick(2) ? push() : pop(); break;
    default: give_up(index, false);
    }
}

int main(int argc, char **argv) {
    seed = strtoul(argv[1], NULL, 10);
    for (int i = 0; i < SLOTS; i++) slot_targets[i] = NONE;
    for (int step = 0; step < STEPS; step++) {
        while (pool_size > 50) pop();
        if (pool_size == 0) push();
        int index = pick(OBJECTS);
        model[index].object ? act(index) : create(index);
        for (int i = 0; i < OBJECTS; i++) CHECK_EQ([model[i].object retainCount], model[i].count);
    }
}
