// A thrown object obeys C++'s rules in Objective-C++ frames: no C++ type catches it, destructors
// run in order, and it cannot leave a function that promises not to throw it.
// runtime: apple gnustep
// arc: both
// flags: -std=gnu++14
// run: types
// run: specified
// expect: terminated
// run: noexcept
// expect: terminated
#include "test.h"

#include <exception>
#include <objc/objc-exception.h>

@interface Failure : NSObject
@end
@implementation Failure
@end
@interface Other : NSObject
@end
@implementation Other
@end

static Failure *failure;

struct Scope {
    const char *name;
    ~Scope() { note("%s", name); }
};

static void (*volatile throw_object)() = [] { @throw failure; };

__attribute__((noinline)) static void passes_all() {
    Scope outer{"outer"};
    try {
        Scope inner{"inner"};
        throw_object();
    } catch (int) {
        note("int");
    } catch (void *) {
        note("pointer");
    } catch (const std::exception &) {
        note("exception");
    } catch (Other *) {
        note("other");
    }
}

__attribute__((noinline)) static void catches_inside() throw(int) {
    try {
        passes_all();
    } catch (Failure *caught) {
        note(caught == failure ? "failure" : "wrong");
    }
}

__attribute__((noinline)) static void allows_int() throw(int) { throw_object(); }
__attribute__((noinline)) static void allows_none() noexcept { throw_object(); }

int main(int, char **argv) {
    failure = [Failure new];
    std::set_terminate([] {
        puts("terminated");
        exit(0);
    });
    objc_setUncaughtExceptionHandler([](id) {});
    @autoreleasepool {
        catches_inside();
        CHECK_NOTES("inner outer failure");
        try {
            if (chosen(argv, "specified")) allows_int();
            if (chosen(argv, "noexcept")) allows_none();
        } catch (...) {
            puts("escaped");
        }
    }
}
