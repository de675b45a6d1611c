// B47: which @catch takes what, @finally, rethrowing, and how long the thrown object lives.
// runtime: apple gnustep
// arc: both
#include "test.h"

static int live;

@interface Failure : NSObject
@end
@implementation Failure
+ (id)make {
    live++;
#if __has_feature(objc_arc)
    return [self new];
#else
    return [[self new] autorelease];
#endif
}
- (void)dealloc {
    live--;
    SUPER_DEALLOC;
}
@end

@interface Timeout : Failure
@end
@implementation Timeout
@end

@interface Unrelated : NSObject
@end
@implementation Unrelated
@end

__attribute__((noinline)) static void raise_object(id object) { @throw object; }

static void classify(id object) {
    @try {
        raise_object(object);
    } @catch (Unrelated *unrelated) {
        note("unrelated");
    } @catch (Timeout *timeout) {
        note(timeout == object ? "timeout" : "wrong");
    } @catch (Failure *failure) {
        note(failure == object ? "failure" : "wrong");
    } @catch (id any) {
        note(any == object ? "id" : "wrong");
    } @finally {
        note("finally");
    }
}

static void rethrows(id object) {
    @try {
        @try {
            @try {
                raise_object(object);
            } @catch (...) {
                note("all");
                @throw;
            } @finally {
                note("finally");
            }
        } @catch (Failure *failure) {
            note("failure");
            @throw;
        }
    } @catch (id any) {
        note(any == object ? "same" : "wrong");
    }
}

static void throws_in_handlers(void) {
    @try {
        @try {
            raise_object([Failure make]);
        } @catch (Failure *first) {
            classify([Timeout make]);
            @throw;
        } @finally {
            raise_object([Timeout make]);
        }
    } @catch (id last) {
        note("%s", object_getClassName(last));
    }
}

static void *locks(void *object) {
    @synchronized((__bridge id)object) {
        return object;
    }
}

static void unlocks(id object) {
    @try {
        @synchronized(object) {
            raise_object(object);
        }
    } @catch (id any) {
        CHECK(join_thread(start_thread(locks, (__bridge void *)object)));
    }
}

static void *exits(void *unused) {
    @try {
        @try {
            pthread_exit(&live);
        } @catch (id any) {
            note("wrong");
        }
    } @finally {
        note("finally");
    }
    return unused;
}

static void *throws_often(void *object) {
    long caught = 0;
    for (int i = 0; i < 200; i++) @autoreleasepool {
            @try {
                raise_object((__bridge id)object);
            } @catch (Failure *failure) {
                caught++;
            }
        }
    return (void *)caught;
}

int main(void) {
    @autoreleasepool {
        // These come first, so that the threads race to load the C++ runtime.
        id shared = [Failure make];
        pthread_t threads[4];
        for (int i = 0; i < 4; i++)
            threads[i] = start_thread(throws_often, (__bridge void *)shared);
        for (int i = 0; i < 4; i++) CHECK_EQ(join_thread(threads[i]), 200);

        classify([Timeout make]);
        classify([Failure make]);
        classify([Failure class]);
        classify(nil);
        CHECK_NOTES("timeout finally failure finally id finally id finally");
        rethrows([Timeout make]);
        CHECK_NOTES("all finally failure same");
        throws_in_handlers();
        CHECK_NOTES("timeout finally Timeout");
        unlocks(shared);
        CHECK(join_thread(start_thread(exits, NULL)) == &live);
        CHECK_NOTES("finally");
    }
    CHECK_EQ(live, 0);

#if !defined(TEST_GNUSTEP) && !__has_feature(objc_arc)
    @try {
        void *pool = objc_autoreleasePoolPush();
        @try {
            raise_object([Failure make]);
        } @finally {
            objc_autoreleasePoolPop(pool);
        }
    } @catch (Failure *failure) {
        CHECK_EQ(live, 1);
    }
    CHECK_EQ(live, 0);
#endif
}
