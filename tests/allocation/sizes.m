// Instance sizes, what the allocator is asked for, alignment and zeroing.
// requires: !system-heap
// run: slab
// run: OBJC_SYSTEM_HEAP=YES system
#include "test.h"

static volatile size_t last_request;

void *__libc_calloc(size_t count, size_t size);
void *calloc(size_t count, size_t size) {
    last_request = count * size;
    return __libc_calloc(count, size);
}

#define SIZED(name, size)                                                                          \
    @interface name : NSObject {                                                                   \
        char bytes[(size) - 8];                                                                    \
    }                                                                                              \
    @end                                                                                           \
    @implementation name                                                                           \
    @end

SIZED(Size9, 9)
SIZED(Size20, 20)
SIZED(Size40, 40)
SIZED(Size4081, 4081)
SIZED(Size8200, 8200)
SIZED(Size70001, 70001)

// A19
static void instance_sizes(void) {
    CHECK_EQ(class_getInstanceSize([NSObject class]), 8);
    CHECK_EQ(class_getInstanceSize([Size9 class]), 16);
    CHECK_EQ(class_getInstanceSize([Size20 class]), 24);
    CHECK_EQ(class_getInstanceSize([Size70001 class]), 70008);
    CHECK_EQ(class_getInstanceSize(Nil), 0);
}

static size_t requested_by_alloc(Class cls) {
    [[cls alloc] release];
    last_request = 0;
    id object = [cls alloc];
    size_t size = last_request;
    [object release];
    return size;
}

static size_t requested_with_extra(Class cls, size_t extra) {
    last_request = 0;
    id object = class_createInstance(cls, extra);
    size_t size = last_request;
    object_dispose(object);
    return size;
}

// A20, A21
static void requests(void) {
    CHECK_EQ(requested_by_alloc([NSObject class]), 16);
    CHECK_EQ(requested_by_alloc([Size20 class]), 32);
    CHECK_EQ(requested_by_alloc([Size40 class]), 48);
    CHECK_EQ(requested_by_alloc([Size4081 class]), 4096);
    CHECK_EQ(requested_by_alloc([Size8200 class]), 8208);
    CHECK_EQ(requested_by_alloc([Size70001 class]), 70016);
    CHECK_EQ(requested_with_extra([NSObject class], 8), 16);
    CHECK_EQ(requested_with_extra([NSObject class], 9), 32);
    CHECK_EQ(requested_with_extra([Size8200 class], 9), 8224);
}

// A20: the slab heap puts no header between objects.
static void check_spacing(Class cls, long expected) {
    id objects[64];
    long closest = LONG_MAX;
    for (int i = 0; i < 64; i++) {
        objects[i] = [cls alloc];
        long gap = i ? labs((char *)objects[i] - (char *)objects[i - 1]) : LONG_MAX;
        if (gap < closest) closest = gap;
    }
    CHECK_EQ(closest, expected);
    CHECK_EQ(objcore_allocationSize(objects[0]), expected);
    for (int i = 0; i < 64; i++) [objects[i] release];
}

/// Checks a new object, and leaves its memory dirty for the next.
static void check_fresh(id object, size_t size) {
    CHECK_EQ((uintptr_t)object % 16, 0);
    CHECK_EQ([object retainCount], 1);
    for (size_t i = 8; i < size; i++) CHECK_EQ(((char *)object)[i], 0);
    memset((char *)object + 8, 0xa5, size - 8);
    [object release];
}

// A7, A22, for sizes on both sides of every size class.
static void zeroed_and_aligned(void) {
    for (size_t size = 16; size < 40000; size += size < 1200 ? 8 : size / 64 * 8) {
        char name[32];
        snprintf(name, sizeof name, "Built%zu", size);
        Class cls = objc_allocateClassPair([NSObject class], name, 0);
        class_addIvar(cls, "bytes", size - 8, 0, "?");
        objc_registerClassPair(cls);
        for (int round = 0; round < 3; round++) check_fresh([cls alloc], size);
        id object = class_createInstance(cls, 21);
        CHECK(object_getIndexedIvars(object) == (char *)object + size);
        check_fresh(object, size + 21);
    }
    id odd = class_createInstance([Size20 class], 1);
    CHECK(object_getIndexedIvars(odd) == (char *)odd + 24);
    CHECK(object_getIndexedIvars(nil) == NULL);
    CHECK(objcore_allocationSize(odd) >= 32 && objcore_allocationSize(nil) == 0);
    free(odd);
}

int main(int argc, char **argv) {
    instance_sizes();
    if (chosen(argv, "system")) requests();
    if (chosen(argv, "slab")) {
        check_spacing([NSObject class], 16);
        check_spacing([Size20 class], 32);
        check_spacing([Size40 class], 48);
    }
    zeroed_and_aligned();
}
