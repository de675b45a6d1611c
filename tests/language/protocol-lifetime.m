// A protocol lives for ever: releases that no retain balances do nothing, and neither does a pool.
// runtime: apple gnustep
#include "test.h"

@protocol Lasting
@end

int main(void) {
    Protocol *built = objc_allocateProtocol("Built");
    objc_registerProtocol(built);
    Protocol *protocols[] = {@protocol(Lasting), built};
    for (int i = 0; i < 2; i++) {
        id protocol = protocols[i], weak = nil;
        objc_storeWeak(&weak, protocol);
        CHECK_EQ(objc_retain(protocol), protocol);
        for (int releases = 0; releases < 3; releases++) objc_release(protocol);
        void *pool = objc_autoreleasePoolPush();
        CHECK_EQ(objc_autorelease(protocol), protocol);
        objc_autoreleasePoolPop(pool);
        CHECK_EQ(objc_loadWeakRetained(&weak), protocol);
        objc_destroyWeak(&weak);
        puts(protocol_getName(protocol));
    }
    // expect: Lasting
    // expect: Built
}
