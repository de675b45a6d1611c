// A message as an object. Arguments 0 and 1 are the target and the selector.
#import <Foundation/NSMethodSignature.h>

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_PUBLIC
@interface NSInvocation : NSObject
+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature;

@property(readonly, retain) NSMethodSignature *methodSignature;
@property(assign, nullable) id target;
@property SEL selector;

// These copy bytes. Under ARC, read objects into __unsafe_unretained variables.
- (void)getArgument:(void *)location atIndex:(NSInteger)index;
- (void)setArgument:(void *)location atIndex:(NSInteger)index;
- (void)getReturnValue:(void *)location;
- (void)setReturnValue:(void *)location;

// From now on, retains objects and copies blocks and C strings, the return value included.
- (void)retainArguments;
@property(readonly) BOOL argumentsRetained;

- (void)invoke;
- (void)invokeWithTarget:(id)target;
@end

NS_ASSUME_NONNULL_END
