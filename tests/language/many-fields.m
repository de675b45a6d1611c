// Ivars and properties are found by name however many a class has, while others are added, by a
// category too. What finds them goes with the class.
// runtime: apple gnustep
// plugin: LATE
#include "test.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdatomic.h>

@interface Host : NSObject {
    int a, b, c, d, e, f, g, h, i, j;
    int : 3;
    int last;
}
@property(readonly) int a, b, c, d, e, f, g, h, i, j;
@end

#ifdef LATE
@interface Host (Late)
@property(readonly, nonatomic) int c, extra;
@end
@implementation Host (Late)
- (int)c {
    return 0;
}
- (int)extra {
    return 0;
}
@end

#else
@implementation Host
@synthesize a, b, c, d, e, f, g, h, i, j;
@end

enum { FIELDS = 500 };

static const char *name_of(int number) {
    static _Thread_local char name[16];
    snprintf(name, sizeof name, "field%d", number);
    return name;
}

static BOOL add_property(Class cls, const char *name) {
    return class_addProperty(cls, name, &(objc_property_attribute_t){"V", name}, 1);
}

// What is found is the first of its name in the class's lists.
static void check_against_lists(Class cls) {
    unsigned count;
    objc_property_t *properties = class_copyPropertyList(cls, &count);
    for (unsigned n = 0; n < count; n++) {
        unsigned first = 0;
        const char *name = property_getName(properties[n]);
        while (strcmp(property_getName(properties[first]), name) != 0) first++;
        CHECK(class_getProperty(cls, name) == properties[first]);
    }
    free(properties);
    Ivar *ivars = class_copyIvarList(cls, &count);
    for (unsigned n = 0; n < count; n++) {
        const char *name = ivar_getName(ivars[n]);
        if (name && *name) CHECK(class_getInstanceVariable(cls, name) == ivars[n]);
    }
    free(ivars);
    CHECK(!class_getProperty(cls, "absent") && !class_getInstanceVariable(cls, "absent"));
}

static void category_prevails(void) {
    Class cls = [Host class];
    check_against_lists(cls);
    objc_property_t before = class_getProperty(cls, "c");
    CHECK(before && !class_getProperty(cls, "extra") && class_getInstanceVariable(cls, "last"));
    CHECK(dlopen("./LATE.so", RTLD_NOW));
    CHECK(class_getProperty(cls, "c") != before && class_getProperty(cls, "extra"));
    check_against_lists(cls);
}

// Questions come at random among the additions.
static Class build(uint64_t seed, int fields) {
    Class cls = objc_allocateClassPair([Host class], "Record", 0);
    for (int n = 0; n < fields; n++) {
        CHECK(class_addIvar(cls, name_of(n), 8, 3, "q") && add_property(cls, name_of(n)));
        CHECK(class_addIvar(cls, NULL, 8, 3, "q"));
        int old = (int)random_below(&seed, n + 1);
        CHECK(!class_addIvar(cls, name_of(old), 8, 3, "q") && !add_property(cls, name_of(old)));
        if (random_below(&seed, 40)) continue;
        CHECK_EQ(ivar_getOffset(class_getInstanceVariable(cls, name_of(old))),
                 class_getInstanceSize([Host class]) + 16L * old);
        CHECK_STR(property_getAttributes(class_getProperty(cls, name_of(old))) + 1, name_of(old));
        CHECK(!class_getProperty(cls, name_of(n + 1)));
    }
    CHECK(!add_property(cls, "j"));
    objc_registerClassPair(cls);
    return cls;
}

static void build_and_dispose(uint64_t seed, int fields) {
    Class cls = build(seed, fields);
    check_against_lists(cls);
#ifndef TEST_GNUSTEP
    Class twin = objc_duplicateClass(cls, "Twin", 0);
    check_against_lists(twin);
    CHECK(class_getProperty(twin, name_of(0)) && class_getInstanceVariable(twin, name_of(0)));
    objc_disposeClassPair(twin);
#endif
    objc_disposeClassPair(cls);
}

static long bytes_in_use(void) {
    struct mallinfo2 use = mallinfo2();
    return (long)(use.uordblks + use.hblkhd);
}

static atomic_int added;

static void *read_newest(void *cls) {
    for (int count; (count = added) < FIELDS; sched_yield())
        if (count)
            CHECK(class_getProperty(cls, name_of(0)) && class_getProperty(cls, name_of(count - 1)));
    return NULL;
}

int main(void) {
    category_prevails();
    for (int fields = 1; fields < 70; fields++) build_and_dispose(fields, fields);
    build_and_dispose(0, FIELDS);
    long before = bytes_in_use();
    for (int seed = 1; seed < 20; seed++) build_and_dispose(seed, FIELDS);
    CHECK(bytes_in_use() - before < 32768);

    Class cls = objc_allocateClassPair([NSObject class], "Growing", 0);
    objc_registerClassPair(cls);
    pthread_t reader = start_thread(read_newest, cls);
    for (; added < FIELDS; added++, sched_yield()) CHECK(add_property(cls, name_of(added)));
    join_thread(reader);
}
#endif
