// B31: a returned object is handed to an ARC caller directly, and otherwise reaches the pool.
// runtime: apple gnustep
// arc: yes
// object: MANUAL -fno-objc-arc
#include "test.h"

id make(void);
id make_manually(void);
void drop_manually(void);

@interface Noisy : NSObject
@end

#ifdef MANUAL
id make_manually(void) { return [[Noisy new] autorelease]; }

void drop_manually(void) {
    // A caller that never claims: each object waits for its own pool.
    @autoreleasepool {
        make();
        make();
        @autoreleasepool {
            make();
        }
        CHECK_NOTES("dealloc");
        id parked = make();
        // Nor may a retain from somewhere else be taken for the claim.
        CHECK_EQ([parked retainCount], 1);
        objc_release(objc_retainAutoreleasedReturnValue(parked));
        CHECK(has_feature("gnustep") || !test_notes[0]);
    }
    CHECK_NOTES("dealloc dealloc dealloc");
}
#else
@implementation Noisy
- (void)dealloc {
    note("dealloc");
}
@end

__attribute__((noinline)) id make(void) { return [Noisy new]; }

static void *leave_unclaimed(void *unused) {
    ((void *(*volatile)(void))make)();
    return NULL;
}

int main(void) {
    id (*volatile opaque)(void) = make;
    @autoreleasepool {
        id object __attribute__((objc_precise_lifetime)) = opaque();
        object = nil;
        // This call has a clean-up to run if it throws, which changes the code that follows it.
        id second __attribute__((objc_precise_lifetime)) = opaque();
        second = nil;
        // Instrumented code stands between the two calls, and then the pool has the object.
        if (!has_feature("sanitized")) CHECK_NOTES("dealloc dealloc");
    }
    test_notes[0] = 0;
    @autoreleasepool {
        id object __attribute__((objc_precise_lifetime)) = make_manually();
        object = nil;
        // As libobjc2 does, the GNUstep library takes a result back out of the pool.
        CHECK(has_feature("gnustep") || !test_notes[0]);
    }
    CHECK_NOTES("dealloc");
    drop_manually();
    join_thread(start_thread(leave_unclaimed, NULL));
    CHECK_NOTES("dealloc");
}
#endif
