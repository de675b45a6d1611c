// An object whose weak references have all gone takes new ones, and leaves nothing behind.
#include "test.h"

#include <malloc.h>
#include <objc/objc-internal.h>

enum { MOST = 40, OBJECTS = 5000 };

static id variables[MOST];

static void refer(id object, int count) {
    for (int i = 0; i < count; i++) objc_storeWeak(&variables[i], object);
}

static void come_and_go(id object) {
    refer(object, 3);
    refer(nil, 3);
}

static long bytes_in_use(void) { return (long)mallinfo2().uordblks; }

// The owner of an object from class_createInstance may simply free it.
static void nothing_is_left(void) {
    static id objects[OBJECTS], owned[OBJECTS];
    long before = bytes_in_use();
    for (int i = 0; i < OBJECTS; i++) {
        come_and_go(objects[i] = [NSObject new]);
        come_and_go(owned[i] = class_createInstance([NSObject class], 0));
    }
    for (int i = 0; i < OBJECTS; i++) {
        [objects[i] release];
        free(owned[i]);
    }
    CHECK(bytes_in_use() - before < 24L * OBJECTS);
}

int main(void) {
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        id object = [NSObject new];
        for (int visit = 0; visit < 4; visit++) {
            int count = (int)random_below(&seed, MOST);
            refer(object, count);
            refer(nil, count);
        }
        id unregistered = object; // no error, with no weak references left
        objc_destroyWeak(&unregistered);
        int count = (int)random_below(&seed, 4);
        refer(object, count);
        id forgotten = variables[count] = object;
        [object release];
        for (int i = 0; i < count; i++) CHECK(!variables[i]);
        CHECK(variables[count] == forgotten);
        variables[count] = nil;
    }
    nothing_is_left();
}
