// Exceptions of each language cross frames of the others: C++, Objective-C and Objective-C++.
// runtime: apple gnustep
// arc: both
// object: inputs/objc_frames.m
// object: inputs/cxx_frames.cpp
#include "test.h"

#include <exception>
#include <initializer_list>
#include <stdexcept>

extern "C" {
void objc_with_finally(void (*body)(void));
void objc_catching_objects(void (*body)(void));
void objc_rethrowing_all(void (*body)(void));
void cxx_catching_types(void (*body)(void));
void cxx_rethrowing_all(void (*body)(void));
}

@interface Failure : NSObject
@end
@implementation Failure
@end

static Failure *failure;

struct Error : std::runtime_error {
    Error() : std::runtime_error("error") {}
    ~Error() override { note("destroyed"); }
};

static void throw_object() { @throw failure; }
static void throw_object_as_cxx() { throw failure; }
static void throw_error() { throw Error(); }

static void with_finally(void (*body)()) {
    @try {
        body();
    } @finally {
        note("finally");
    }
}

static void rethrowing_all(void (*body)()) {
    @try {
        body();
    } @catch (...) {
        note("all");
        @throw;
    }
}

static void through(void (*frame)(void (*)()), void (*body)()) {
    try {
        frame(body);
    } catch (const std::exception &error) {
        note("%s", error.what());
    } catch (Failure *caught) {
        note(caught == failure ? "failure" : "wrong");
    }
    CHECK_EQ(std::uncaught_exceptions(), 0);
    CHECK(!std::current_exception());
}

static std::exception_ptr saved;
static void *throw_saved(void *) {
    through(objc_catching_objects, [] { std::rethrow_exception(saved); });
    through(objc_with_finally, [] { std::rethrow_exception(saved); });
    return nullptr;
}

static void *exit_thread(void *) {
    with_finally([] { objc_with_finally([] { pthread_exit(nullptr); }); });
    return &saved;
}

int main() {
    failure = [Failure new];
    @autoreleasepool {
        for (auto frame : {objc_with_finally, with_finally}) {
            through(frame, throw_object);
            through(frame, throw_object_as_cxx);
            through(frame, throw_error);
            CHECK_NOTES("finally failure finally failure finally error destroyed");
        }
        for (auto frame : {objc_rethrowing_all, cxx_rethrowing_all, rethrowing_all}) {
            through(frame, throw_object);
            through(frame, throw_error);
            CHECK_NOTES("all failure all error destroyed");
        }
        through(objc_catching_objects, throw_object);
        through(objc_catching_objects, throw_error);
        CHECK_NOTES("Failure error destroyed");
        through(cxx_catching_types, throw_object);
        through(cxx_catching_types, throw_error);
        CHECK_NOTES("unwound failure unwound exception destroyed");

        try {
            throw_object();
        } catch (...) {
            saved = std::current_exception();
            try {
                throw_object();
            } catch (id) {
                note("nested");
            }
        }
        join_thread(start_thread(throw_saved, nullptr));
        saved = nullptr;
        CHECK_NOTES("nested Failure finally failure");
    }
    CHECK(!join_thread(start_thread(exit_thread, nullptr)));
    CHECK_NOTES("finally finally");
}
