// A plugin whose relocation stalls half way, in an ifunc resolver, until the program lets it go on.
#import <objc/NSObject.h>

extern _Atomic int relocating, may_continue;

static int nothing(void) { return 0; }

__attribute__((used)) static void *resolve(void) {
    relocating = 1;
    while (!may_continue) continue;
    return nothing;
}

int stall(void) __attribute__((ifunc("resolve")));
int (*stall_pointer)(void) = stall;

@interface Stalled : NSObject
@end

@implementation Stalled
@end
