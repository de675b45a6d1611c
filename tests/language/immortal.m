// Protocols, classes and global blocks live for ever, and so do GNUstep's constant strings:
// releases that no retain balances do nothing, and neither does a pool.
// runtime: apple gnustep
#include "test.h"

@protocol Lasting
@end

#ifdef TEST_GNUSTEP
@interface NSConstantString : NSObject
@end
@implementation NSConstantString
@end
#endif

static void check_survives(id object) {
    Class cls = object_getClass(object);
    id weak = nil;
    objc_storeWeak(&weak, object);
    CHECK_EQ(objc_retain(object), object);
    for (int releases = 0; releases < 3; releases++) objc_release(object);
    void *pool = objc_autoreleasePoolPush();
    CHECK_EQ(objc_autorelease(object), object);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(objc_loadWeakRetained(&weak), object);
    objc_destroyWeak(&weak);
    CHECK_EQ(object_getClass(object), cls);
}

int main(void) {
    Protocol *built = objc_allocateProtocol("Built");
    objc_registerProtocol(built);
    check_survives(built);
    check_survives(@protocol(Lasting));
    check_survives([NSObject class]);
    check_survives(^{
    });
#ifdef TEST_GNUSTEP
    check_survives(@"too long for a tagged pointer");
#endif
}
