// A small NSObject for the GNUstep ABI, where the root class comes from Foundation.
#ifndef TEST_ROOT_H
#define TEST_ROOT_H
#ifdef __OBJC__

#include <objc/runtime.h>

typedef long NSInteger;
typedef unsigned long NSUInteger;
struct _NSZone;

@protocol NSObject
- (instancetype)self;
- (Class)class;
- (Class)superclass;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)respondsToSelector:(SEL)selector;
- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (NSUInteger)retainCount;
@end

__attribute__((objc_root_class))
@interface NSObject<NSObject> {
    Class isa;
}
+ (void)initialize;
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
+ (instancetype)new;
+ (Class)class;
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;
- (instancetype)init;
- (id)copy;
- (void)dealloc;
@end

#endif
#endif
