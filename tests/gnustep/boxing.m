// A foreign exception reaches @catch in a box, and leaves it again when that is rethrown.
// runtime: gnustep
#include "test.h"

#include <objc/hooks.h>
#include <unwind.h>

@interface Box : NSObject {
  @public
    struct _Unwind_Exception *exception;
}
@end
@implementation Box
+ (id)exceptionWithForeignException:(struct _Unwind_Exception *)exception {
    Box *box = [[Box new] autorelease];
    box->exception = exception;
    return box;
}
- (void)rethrow {
    note("rethrow");
    _Unwind_Resume_or_Rethrow(exception);
}
@end

static struct _Unwind_Exception foreign = {.exception_class = 42};

static Class box_for(int64_t exception_class) { return exception_class == 42 ? [Box class] : Nil; }

static void inside_a_handler(void) {
    @try {
        @try {
            _Unwind_RaiseException(&foreign);
        } @catch (id any) {
            @try {
                @throw [Box class];
            } @catch (id nested) {
                note("nested");
            } @
            throw;
        } @finally {
            note("finally");
        }
    } @catch (Box *box) {
        CHECK(box->exception == &foreign);
        note("box");
    }
}

static void *exits(void *unused) {
    @try {
        pthread_exit(&foreign);
    } @catch (...) {
        note("swallowed");
    }
    return unused;
}

int main(void) {
    _objc_class_for_boxing_foreign_exception = box_for;
    @autoreleasepool {
        @try {
            @throw [Box class];
        } @catch (id outer) {
            inside_a_handler();
        }
    }
    CHECK(join_thread(start_thread(exits, NULL)) == &foreign);
    CHECK_NOTES("nested rethrow finally box swallowed");
}
