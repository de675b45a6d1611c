// The hooks, and uncaught and foreign exceptions.
// runtime: apple gnustep
// run: hooks
// run: frames
// run: foreign
// run: uncaught
// stderr: uncaught exception of class Failure
// status: abort
// run: handled
// expect: handling Failure
// status: 3
// run: stale
// stderr: this thread has no handler with token
// status: abort
#include "test.h"

#include <objc/objc-exception.h>
#include <unwind.h>

@interface Failure : NSObject
@end
@implementation Failure
@end

@interface Other : NSObject
@end
@implementation Other
@end

static id failure, other;

static id substitute(id object) { return object == other ? failure : object; }
static int match_other(Class cls, id object) { return cls == [Other class] && object; }

static void classify(id object) {
    @try {
        @throw object;
    } @catch (Failure *caught) {
        note("failure");
    } @catch (Other *caught) {
        note("other");
    }
}

static void hooks(void) {
    objc_exception_preprocessor preprocessor = objc_setExceptionPreprocessor(substitute);
    classify(other);
    CHECK(objc_setExceptionPreprocessor(preprocessor) == substitute);
    classify(other);
    objc_exception_matcher matcher = objc_setExceptionMatcher(match_other);
    classify(failure);
    CHECK(objc_setExceptionMatcher(matcher) == match_other);
    classify(failure);
    CHECK_NOTES("failure other other failure");
}

static void record(id object, void *text) { note("%s", (char *)text); }

__attribute__((noinline)) static void passes_through(void) {
    @try {
        objc_addExceptionHandler(record, "inner");
        @throw failure;
    } @catch (Other *caught) {
        note("wrong");
    }
}

static void frames(void) {
    @try {
        objc_removeExceptionHandler(objc_addExceptionHandler(record, "removed"));
        objc_addExceptionHandler(record, "first");
        objc_addExceptionHandler(record, "second");
        @try {
            @throw other;
        } @catch (Other *caught) {
            note("inside");
        }
        passes_through();
    } @catch (id caught) {
        note("caught");
    }
    classify(failure);
    CHECK_NOTES("inside inner first second caught failure");
}

static void discard(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
    note("discarded");
}

static void foreign(void) {
    static struct _Unwind_Exception exception = {.exception_class = 42,
                                                 .exception_cleanup = discard};
    @try {
        @try {
            _Unwind_RaiseException(&exception);
        } @catch (id caught) {
            note("wrong");
        } @finally {
            note("finally");
        }
    } @catch (...) {
        note("all");
    }
    CHECK_NOTES("finally all discarded");
}

static void stale(void) {
    @try {
        uintptr_t token = objc_addExceptionHandler(record, "removed");
        objc_removeExceptionHandler(token);
        objc_removeExceptionHandler(token);
    } @catch (id caught) {
        note("wrong");
    }
}

static void handle(id object) {
    printf("handling %s\n", object_getClassName(object));
    fflush(stdout);
    _exit(3);
}

int main(int argc, char **argv) {
    failure = [Failure new];
    other = [Other new];
    if (chosen(argv, "hooks")) hooks();
    if (chosen(argv, "frames")) frames();
    if (chosen(argv, "foreign")) foreign();
    if (chosen(argv, "stale")) stale();
    if (chosen(argv, "handled")) objc_setUncaughtExceptionHandler(handle);
    if (chosen(argv, "handled") || chosen(argv, "uncaught")) @throw failure;
}
