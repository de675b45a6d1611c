// @autoreleasepool as an object, for code without ARC.
#import <Foundation/NSObject.h>

NS_AUTOMATED_REFCOUNT_UNAVAILABLE
FOUNDATION_PUBLIC
@interface NSAutoreleasePool : NSObject
// Both add to the thread's innermost pool.
+ (void)addObject:(nonnull id)object;
- (void)addObject:(nonnull id)object;
- (void)drain;
@end
