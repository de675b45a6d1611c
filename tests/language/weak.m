// Weak references, through the language and through the calls.
// runtime: apple gnustep
// arc: both
// flags: -fobjc-weak
#include "test.h"

static __weak id watcher;

@interface Watched : NSObject
@end
@implementation Watched
// B32
- (void)dealloc {
    CHECK(watcher == nil);
    note("dealloc");
    SUPER_DEALLOC;
}
@end

static void zeroing(void) {
    enum { COUNT = 2000 };
    static __weak id many[COUNT];
    id first = [Watched new], second = [NSObject new];
    @autoreleasepool {
        watcher = first;
        for (int i = 0; i < COUNT; i++) many[i] = first;
        for (int i = 0; i < COUNT; i += 3) many[i] = second;
        for (int i = 1; i < COUNT; i += 6) many[i] = nil;
        __weak id copy = watcher;
        CHECK(copy == first && many[2] == first && many[1] == nil);
    }
    RELEASE(first);
    CHECK_NOTES("dealloc");
    @autoreleasepool {
        for (int i = 0; i < COUNT; i++) CHECK(many[i] == (i % 3 ? nil : second));
    }
    RELEASE(second);
    CHECK(many[0] == nil);
}

static void classes_never_die(void) {
    @autoreleasepool {
        __weak id cls = [Watched class];
        CHECK(cls == [Watched class]);
    }
}

#if !__has_feature(objc_arc)
static void copy_and_move(void) {
    id object = [NSObject new], original, copy, moved, dropped;
    objc_initWeak(&original, object);
    objc_copyWeak(&copy, &original);
    objc_moveWeak(&moved, &original);
    CHECK(objc_loadWeakRetained(&original) == nil);
    CHECK(objc_loadWeakRetained(&moved) == object && [object retainCount] == 2);
    objc_initWeak(&dropped, object);
    objc_destroyWeak(&dropped);
    dropped = original = object;
    [object release];
    [object release];
    CHECK(!objc_loadWeakRetained(&copy) && !objc_loadWeakRetained(&moved));
    CHECK(dropped == object && original == object);
}
#endif

int main(void) {
    zeroing();
    classes_never_die();
#if !__has_feature(objc_arc)
    copy_and_move();
#endif
}
