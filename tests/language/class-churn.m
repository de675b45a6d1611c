// Classes with ever new names come and go at random: each name finds its class for as long as that
// lives, and what a class took is given back.
// runtime: apple gnustep
#include "test.h"

#include <malloc.h>
#include <objc/objc-sync.h>
#include <stdatomic.h>

enum { LIVE = 64, STEPS = 20000 };

@protocol Mark
@end

static struct {
    Class cls;
    char name[40];
} made[LIVE];
static atomic_int is_done;

static int seven(id self, SEL selector) { return 7; }

static Class make(const char *name) {
    Class cls = objc_allocateClassPair([NSObject class], name, 0);
    objc_property_attribute_t type = {"T", "i"};
    CHECK(class_addIvar(cls, "number", 4, 2, "i") && class_addProperty(cls, "number", &type, 1));
    class_replaceProperty(cls, "number", &(objc_property_attribute_t){"V", name}, 1);
    CHECK(class_addMethod(cls, @selector(seven), (IMP)seven, "i@:"));
    CHECK(class_addProtocol(cls, @protocol(Mark)) && !objc_getClass(name));
    objc_registerClassPair(cls);
    CHECK(!objc_allocateClassPair([NSObject class], name, 0));
    id object = [cls new];
    CHECK_EQ(SEND(int, object, "seven"), 7);
    [object release];
    objc_setAssociatedObject(cls, "key", cls, OBJC_ASSOCIATION_ASSIGN);
    CHECK(!objc_sync_enter(cls) && !objc_sync_exit(cls));
    return cls;
}

static void churn(void) {
    static uint64_t seed = 1;
    static int serial;
    for (int step = 0; step < STEPS; step++) {
        int i = (int)random_below(&seed, LIVE);
        if (made[i].cls) {
            CHECK_STR(class_getName(made[i].cls), made[i].name);
            CHECK(objc_getClass(made[i].name) == made[i].cls);
            objc_disposeClassPair(made[i].cls);
            CHECK(!objc_getClass(made[i].name));
        }
        if (!made[i].cls || random_below(&seed, 8))
            snprintf(made[i].name, sizeof made[i].name, "Mock-%d", serial++);
        made[i].cls = make(made[i].name);
    }
}

static void *look_up(void *kept) {
    while (!is_done) CHECK(objc_getClass("Kept") == kept && !objc_getClass("Absent"));
    return NULL;
}

static void check_list(void) {
    unsigned count, found = 0;
    Class *all = objc_copyClassList(&count);
    for (unsigned i = 0; i < count; i++) found += strncmp(class_getName(all[i]), "Mock-", 5) == 0;
    CHECK_EQ(found, LIVE);
    free(all);
}

static long bytes_in_use(void) {
    struct mallinfo2 use = mallinfo2();
    return (long)(use.uordblks + use.hblkhd);
}

int main(void) {
    churn();
    long before = bytes_in_use();
    churn();
    CHECK(bytes_in_use() - before < STEPS);
    check_list();

    pthread_t reader = start_thread(look_up, make("Kept"));
    churn();
    is_done = 1;
    join_thread(reader);
    check_list();
}
