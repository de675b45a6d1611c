// B48, B49: the child of a fork can use the runtime, whatever other threads were doing.
// runtime: apple gnustep
// requires: native !sanitized
// stderr: Stuck
#include "test.h"
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>

static sem_t entered, released;
static atomic_int stop;
static id shared;

@interface Stuck : NSObject
@end
@implementation Stuck
+ (void)initialize {
    sem_post(&entered);
    sem_wait(&released);
}
@end

@interface Fresh : NSObject
@end
@implementation Fresh
+ (void)initialize {
    note("Fresh");
}
@end

@interface Hog : NSObject
@end
@implementation Hog
@end

static int status_of(pid_t child) {
    int status;
    CHECK_EQ(waitpid(child, &status, 0), child);
    return status;
}

static pid_t forked_inside;

@interface Forking : NSObject
@end
@implementation Forking
+ (void)initialize {
    forked_inside = fork();
}
@end

/// Takes every kind of lock that the runtime has.
static void use_runtime(const char *name) {
    Class cls = objc_allocateClassPair([NSObject class], name, 0);
    objc_registerClassPair(cls);
    class_addMethod(cls, sel_registerName(name), (IMP)use_runtime, "v@:");
    @autoreleasepool {
        id object = [cls new], weak = nil;
        objc_storeWeak(&weak, shared);
        objc_setAssociatedObject(shared, name, object, OBJC_ASSOCIATION_RETAIN);
        @synchronized(object) {
            for (int i = 0; i < 300; i++) [objc_loadWeakRetained(&weak) autorelease];
        }
        objc_setAssociatedObject(shared, name, nil, OBJC_ASSOCIATION_RETAIN);
        objc_storeWeak(&weak, nil);
        [object release];
    }
    objc_disposeClassPair(cls);
    for (int i = 0; i < 100; i++) CHECK(!objc_getClass(name));
}

static void *keep_busy(void *name) {
    while (!stop) use_runtime(name);
    return NULL;
}

/// Holds the class lock nearly all the time, which must not keep a fork waiting.
static void *hog(void *unused) {
    while (!stop) class_setSuperclass([Hog class], [NSObject class]);
    return NULL;
}

static void *get_stuck(void *unused) {
    @synchronized(shared) {
        return [Stuck class];
    }
}

int main(void) {
    shared = [NSObject new];
    sem_init(&entered, 0, 0);
    sem_init(&released, 0, 0);
    pthread_t threads[] = {start_thread(get_stuck, NULL), start_thread(keep_busy, "Busy"),
                           start_thread(hog, NULL)};
    sem_wait(&entered);
    for (int round = 0; round < 30; round++) {
        pid_t child = fork();
        if (child == 0) {
            use_runtime("InChild");
            @synchronized(shared) {
                [Fresh class];
            }
            CHECK_NOTES("Fresh");
            _exit(0);
        }
        CHECK_EQ(status_of(child), 0);
    }

    [Forking class];
    if (forked_inside == 0) _exit([Forking new] == nil);
    CHECK_EQ(status_of(forked_inside), 0);

    pid_t child = fork();
    if (child == 0) _exit([Stuck new] == nil);
    CHECK_EQ(WTERMSIG(status_of(child)), SIGABRT);
    stop = 1;
    sem_post(&released);
    for (int i = 0; i < 3; i++) join_thread(threads[i]);
}
