// A34, A35: message references, which older deployment targets use, are fixed up at load.
// requires: x86_64 !tsan
// flags: -Xclang -fobjc-dispatch-method=non-legacy -fno-objc-convert-messages-to-runtime-calls
#include "spy.h"

typedef struct {
    long values[6];
} Large;

@interface Base : NSObject
@end
@implementation Base
- (Large)large {
    return (Large){{1, 2, 3, 4, 5, 6}};
}
- (long double)precise {
    return 2.5L;
}
- (_Complex long double)pair {
    return __builtin_complex(1.0L, 2.0L);
}
- (int)add:(int)left to:(int)right {
    return left + right;
}
@end

@interface Zoning : Base
@end
@implementation Zoning
+ (id)allocWithZone:(struct _NSZone *)zone {
    note("zone=%ld", (long)zone);
    return class_createInstance(self, 0);
}
- (Large)large {
    return [super large];
}
- (int)add:(int)left to:(int)right {
    return 2 * [super add:left to:right];
}
@end

int main(void) {
    Zoning *object = [Zoning allocWithZone:(struct _NSZone *)8];
    CHECK_NOTES("zone=0");
    CHECK_EQ([object add:1 to:2], 6);
    CHECK_EQ([object large].values[5], 6);
    CHECK([object precise] == 2.5L && __imag__[object pair] == 2.0L);
    CHECK([(Base *)nil precise] == 0);
    [object release];

    const char *redirected[] = {"+alloc", "+allocWithZone:", "-retain", "-release", "-autorelease"};
    for (int i = 0; i < 5; i++) spy_on(redirected[i]);
    @autoreleasepool {
        Base *base = [[Base alloc] autorelease];
        CHECK_EQ([[base retain] retainCount], 2);
        [base release];
        [[Base allocWithZone:nil] release];
        CHECK_NOTES("");
        SEND(void, SEND(id, base, "retain"), "release");
        CHECK_NOTES("retain release");
    }
}
