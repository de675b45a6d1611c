// NSInvocation, forwarding through a proxy or to another target, and unknown selectors.
#import "check.h"

@interface Shape : NSObject
@end
@implementation Shape
- (NSRect)grow:(NSRect)rect by:(double)margin {
    return NSInsetRect(rect, -margin, -margin);
}
@end

@interface Spy : NSProxy
@property(nonatomic) id target;
@property(nonatomic) int calls;
@end
@implementation Spy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [self.target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    self.calls++;
    [invocation invokeWithTarget:self.target];
}
@end

@interface Front : NSObject
@end
@implementation Front
- (id)forwardingTargetForSelector:(SEL)selector {
    return @"behind the front";
}
@end

int main(void) {
    __weak Spy *weak;
    @autoreleasepool {
        Spy *spy = [Spy alloc];
        weak = spy;
        spy.target = [Shape new];
        NSRect grown = [(Shape *)spy grow:NSMakeRect(1, 2, 3, 4) by:0.5];
        CHECK(NSEqualRects(grown, NSMakeRect(0.5, 1.5, 4, 5)) && weak.calls == 1);
        CHECK([(NSString *)[Front new] length] == 16);

        NSString *name = nil;
        @try {
            [(NSString *)[Shape new] length];
        } @catch (NSException *exception) {
            name = exception.name;
        }
        CHECK([name isEqual:NSInvalidArgumentException]);
    }
    CHECK(weak == nil);
}
