// Copying blocks and __block variables, and blocks as objects.
// runtime: apple gnustep
// arc: both
#include "test.h"

#include <Block_private.h>

typedef int (^Counter)(void);

static int live;

@interface Captive : NSObject
@end
@implementation Captive
- (id)init {
    live++;
    return [super init];
}
- (void)dealloc {
    live--;
    SUPER_DEALLOC;
}
@end

static void *copy(Counter block) { return _Block_copy((__bridge void *)block); }
static int call(void *block) { return ((__bridge Counter)block)(); }

static void shared_variable(void) {
    void *first, *second;
    {
        __block int count = 0;
        Captive *captive = [Captive new];
        first = copy(^{
            return captive ? ++count : -1;
        });
        Counter inner = ^{
            return count += 10;
        };
        second = copy(^{
            return inner();
        });
        count = 5;
        RELEASE(captive);
    }
    CHECK_EQ(call(first), 6);
    CHECK_EQ(call(second), 16);
    CHECK(_Block_copy(first) == first);
    _Block_release(first);
    CHECK_EQ(live, 1);
    _Block_release(first);
    CHECK_EQ(live, 0);
    CHECK_EQ(call(second), 26);
    _Block_release(second);
}

// Far more references than the 15 bits that the ABI has for them.
static void large_counts(void) {
    enum { COUNT = 70000 };
    static void *blocks[COUNT];
    {
        __block Captive *captive = [Captive new];
        for (int i = 0; i < COUNT; i++)
            blocks[i] = copy(^{
                return captive ? i : -1;
            });
#if !__has_feature(objc_arc)
        [captive release]; // a __block variable owns nothing without ARC
#endif
    }
    for (int i = 0; i < COUNT; i++) _Block_copy(blocks[0]);
    for (int i = COUNT - 1; i > 0; i--) _Block_release(blocks[i]);
    for (int i = 0; i < COUNT; i++) _Block_release(blocks[0]);
    CHECK_EQ(call(blocks[0]), 0);
    CHECK_EQ(live, __has_feature(objc_arc));
    _Block_release(blocks[0]);
    CHECK_EQ(live, 0);
}

static void as_objects(int value) {
    static char key;
    __weak id weak;
    @autoreleasepool {
        id block = [^{
            return value;
        } copy];
        weak = block;
        CHECK(weak == block);
        CHECK([block copy] == block);
        Captive *captive = [Captive new];
        objc_setAssociatedObject(block, &key, captive, OBJC_ASSOCIATION_RETAIN);
        RELEASE(captive);
        CHECK_STR(_Block_signature((__bridge void *)block), "i8@?0");
#ifndef TEST_GNUSTEP
        CHECK_STR(object_getClassName(block), "__NSMallocBlock__");
        CHECK([block isKindOfClass:objc_getClass("NSBlock")]);
#endif
#if !__has_feature(objc_arc)
        size_t count = [block retainCount];
        CHECK_EQ([[block retain] retainCount], count + 1);
        [[[block autorelease] autorelease] release];
#endif
        CHECK_EQ(live, 1);
    }
    CHECK(weak == nil);
    CHECK_EQ(live, 0);

    id global = ^{
    };
    weak = global;
    CHECK([global copy] == global);
    RELEASE(global);
    CHECK(weak != nil);
}

static void long_chain(void) {
    void *chain = NULL;
    for (int i = 0; i < 300000; i++) {
        Counter previous = (__bridge Counter)chain;
        void *longer = copy(^{
            return previous != nil;
        });
        _Block_release(chain);
        chain = longer;
    }
    CHECK(call(chain));
    _Block_release(chain);
}

static __weak Counter contested;

static void *load_until_gone(void *unused) {
    for (bool gone = false; !gone;) @autoreleasepool {
            Counter block = contested;
            gone = !block;
            CHECK(gone || block() == 7);
        }
    return unused;
}

static void weak_race(int value) {
    for (int i = 0; i < 200; i++) {
        void *block = copy(^{
            return value;
        });
        contested = (__bridge Counter)block;
        pthread_t thread = start_thread(load_until_gone, NULL);
        _Block_release(block);
        join_thread(thread);
    }
}

int main(int argc, char **argv) {
    shared_variable();
    large_counts();
    if (!has_feature("tsan")) long_chain(); // its shadow stack cannot follow a change of stack
    as_objects(argc);
    weak_race(argc + 6);
    shared_variable();
}
