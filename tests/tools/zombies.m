// A message to a dead object, or one release too many, names the class and where it was freed.
// runtime: apple gnustep
// requires: !sanitized
// flags: -g
#include "test.h"

struct Big {
    long words[8];
};

@interface Person : NSObject
@end

@implementation Person
- (void)greet {
}
- (struct Big)big {
    return (struct Big){0};
}
@end

static __attribute__((noinline)) void drop(id object) {
    [object release];
    __asm__ volatile(""); // no tail call, so that this frame is there to be named
}

// run: OBJC_ZOMBIES=YES message
// status: abort
// stderr: -[Person greet]: message sent to deallocated instance 0x
// stderr(native): freed at zombies.m:23 in drop
// stderr(native): called from zombies.m:
// stderr(native): used at zombies.m:
// stderr(!native): freed at {{(test\+0x|zombies.m:23)}}
// run: NSZombieEnabled=YES OBJC_SYSTEM_HEAP=YES structure
// status: abort
// stderr: -[Person big]: message sent to deallocated instance
// run: OBJC_ZOMBIES=YES release
// status: abort
// stderr: -[Person release]: message sent to deallocated instance
// stderr: (over-release)
// run: OBJC_ZOMBIES=YES pool
// status: abort
// stderr: (over-release)
// run: OBJC_ZOMBIES=YES retain
// status: abort
// stderr: -[Person retain]: message sent to deallocated instance
// run: OBJC_ZOMBIES=YES dispose
// status: abort
// stderr: the deallocated Person
// stderr(native): freed at zombies.m:23
// run: OBJC_ZOMBIES=YES innocent
int main(int argc, char **argv) {
    void *pool = objc_autoreleasePoolPush();
    Person *person = [Person new];
    id weak;
    objc_initWeak(&weak, person);
    [person greet];
    if (chosen(argv, "pool")) [person autorelease];
    drop(person);
    CHECK(!objc_loadWeak(&weak));
    CHECK_STR(object_getClassName(person), "_NSZombie_Person");
    CHECK([Person new] != person);

    if (chosen(argv, "message")) [person greet];
    if (chosen(argv, "structure")) [person big];
    if (chosen(argv, "release")) objc_release(person);
    if (chosen(argv, "retain")) objc_retain(person);
    if (chosen(argv, "dispose")) object_dispose(person);
    objc_autoreleasePoolPop(pool);
}
