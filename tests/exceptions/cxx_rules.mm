// A thrown object obeys C++'s rules in Objective-C++ frames: no C++ type catches it, destructors
// run in order, and it cannot leave a function that promises not to throw it.
// runtime: apple gnustep
// arc: both
// flags: -Wno-dynamic-exception-spec
// object: inputs/objc_frames.m
// run: types
// run: specified
// expect: terminated
// run: noexcept
// expect: terminated
#include "test.h"

#include <cxxabi.h>
#include <exception>
#include <objc/objc-exception.h>
#include <typeinfo>

extern "C" void objc_catching_objects(void (*body)(void));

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

struct Inquirer {
    __attribute__((noinline)) ~Inquirer() {
        try {
            throw;
        } catch (Other *) {
            note("other");
        } catch (...) {
            note("inquired");
        }
    }
};

__attribute__((noinline)) static void rethrow_past_inquirer() {
    Inquirer inquirer;
    throw;
}

// The destructor throws and catches the very exception that is unwinding.
static void handler_is_still_found() {
    try {
        throw_object();
    } catch (...) {
        objc_catching_objects(rethrow_past_inquirer);
    }
    CHECK_NOTES("inquired Failure");
}

// Only the names of classes that come after many disposals are freed.
static void type_outlives_class() {
    for (int i = 0; i < 2000; i++) objc_disposeClassPair(objc_allocateClassPair(Nil, "Brief", 0));
    Class spy = objc_allocateClassPair([Failure class], "Spy", 0);
    objc_registerClassPair(spy);
    Class original = object_setClass(failure, spy);
    try {
        throw_object();
    } catch (...) {
        object_setClass(failure, original);
        objc_disposeClassPair(spy);
        objc_registerClassPair(objc_allocateClassPair(Nil, "New", 0));
        CHECK_STR(abi::__cxa_current_exception_type()->name(), "Spy");
    }
}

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
        handler_is_still_found();
        type_outlives_class();
        try {
            if (chosen(argv, "specified")) allows_int();
            if (chosen(argv, "noexcept")) allows_none();
        } catch (...) {
            puts("escaped");
        }
    }
}
