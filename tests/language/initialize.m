// B5 to B10: when +initialize is sent, and who waits for it.
// runtime: apple gnustep
#include "test.h"
#include <semaphore.h>
#include <stdatomic.h>

@interface Noting : NSObject
@end
@implementation Noting
+ (void)initialize {
    note("%s", class_getName(self));
}
+ (int)ping {
    return 1;
}
@end

#define SUBCLASS(name, superclass)                                                                 \
    @interface name : superclass                                                                   \
    @end                                                                                           \
    @implementation name                                                                           \
    @end

SUBCLASS(Middle, Noting)
SUBCLASS(Leaf, Middle)
SUBCLASS(ByLookup, Noting)
SUBCLASS(BySetClass, Noting)

// B5, B6
static void triggers(void) {
    Class leaf = objc_getClass("Leaf");
    CHECK(class_getInstanceSize(leaf) && class_getSuperclass(leaf));
    CHECK_NOTES("");
    [Leaf ping];
    [Middle ping];
    CHECK_NOTES("Noting Middle Leaf");
    class_getMethodImplementation(objc_getClass("ByLookup"), @selector(self));
    CHECK_NOTES("ByLookup");
    id object = [Noting new];
    object_setClass(object, objc_getClass("BySetClass"));
    CHECK_NOTES("BySetClass");
    [object release];
}

static sem_t started;
static atomic_int finished;

@interface Slow : NSObject
+ (int)progress;
@end
SUBCLASS(SlowChild, Slow)
@implementation Slow
+ (void)initialize {
    if (self != [Slow class]) return;
    for (int i = 0; i < 3; i++) CHECK_EQ([Slow progress] + [SlowChild progress], 0);
    sem_post(&started);
    sem_post(&started);
    usleep(50000);
    finished = 1;
}
+ (int)progress {
    return finished;
}
@end

static void *latecomer(void *name) {
    sem_wait(&started);
    CHECK_EQ([objc_getClass(name) progress], 1);
    return NULL;
}

// B7, B8
static void others_wait(void) {
    sem_init(&started, 0, 0);
    pthread_t parent = start_thread(latecomer, "Slow"),
              child = start_thread(latecomer, "SlowChild");
    CHECK_EQ([Slow progress], 1);
    join_thread(parent);
    join_thread(child);
}

@interface Throwing : Noting
@end
@implementation Throwing
+ (void)initialize {
    note("throwing");
    @throw self;
}
@end

static void *ping_throwing(void *unused) {
    CHECK_EQ([Throwing ping], 1);
    return NULL;
}

// B9
static void exception(void) {
    @try {
        [Throwing ping];
    } @catch (id thrown) {
        note("caught:%s", class_getName(thrown));
    }
    ping_throwing(NULL);
    join_thread(start_thread(ping_throwing, NULL));
    CHECK_NOTES("throwing caught:Throwing");
}

static id referent, slots[2];

@interface WeakUser : NSObject
@end
@implementation WeakUser
+ (void)initialize {
    objc_storeWeak(&slots[1], referent);
    note("WeakUser");
}
@end

// B10
static void weak_store(void) {
    referent = class_createInstance(objc_getClass("WeakUser"), 0);
    CHECK_NOTES("");
    objc_storeWeak(&slots[0], referent);
    CHECK_NOTES("WeakUser");
    CHECK(slots[0] == referent && slots[1] == referent);
    [referent release];
    CHECK(!slots[0] && !slots[1]);
}

int main(void) {
    triggers();
    others_wait();
    exception();
#ifndef TEST_GNUSTEP // where counting needs no +initialize
    weak_store();
#endif
}
