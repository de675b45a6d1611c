// A root class for stand-ins, which forwards almost everything.
#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

// Subclasses override -methodSignatureForSelector: and -forwardInvocation:, which also receive
// -isKindOfClass:, -isMemberOfClass:, -respondsToSelector: and -conformsToProtocol:.
NS_ROOT_CLASS
FOUNDATION_PUBLIC
@interface NSProxy <NSObject> {
    __unsafe_unretained Class isa;
}
+ (id)alloc;
+ (id)allocWithZone:(nullable NSZone *)zone NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
+ (Class)class;
+ (BOOL)respondsToSelector:(SEL)selector;

- (nullable NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
- (void)dealloc;
@end

NS_ASSUME_NONNULL_END
