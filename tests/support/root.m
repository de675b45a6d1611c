// Built as GNUstep Base builds its NSObject: on the runtime's counts and its opt-in methods.
// runtime: gnustep
#include "root.h"
#include <objc/objc-arc.h>

@interface NSObject (Copying)
- (id)copyWithZone:(struct _NSZone *)zone;
@end

// clang-format off
@implementation NSObject
+ (void)initialize {}
+ (void)_TrivialAllocInit {}
+ (instancetype)alloc { struct _NSZone *volatile zone = NULL; return [self allocWithZone:zone]; }
+ (instancetype)allocWithZone:(struct _NSZone *)zone { return class_createInstance(self, 0); }
+ (instancetype)new { return [[self alloc] init]; }
+ (Class)class { return self; }
+ (Class)superclass { return class_getSuperclass(self); }
+ (BOOL)resolveInstanceMethod:(SEL)selector { return NO; }
+ (BOOL)resolveClassMethod:(SEL)selector { return NO; }
+ (id)retain { return self; }
+ (oneway void)release {}
+ (id)autorelease { return self; }

- (void)_ARCCompliantRetainRelease {}
- (instancetype)init { return self; }
- (id)copy { return [self copyWithZone:NULL]; }
- (instancetype)self { return self; }
- (Class)class { return object_getClass(self); }
- (Class)superclass { return class_getSuperclass(object_getClass(self)); }
- (instancetype)retain { return objc_retain_fast_np(self); }
- (oneway void)release { objc_release_fast_np(self); }
- (instancetype)autorelease { return objc_autorelease(self); }
- (NSUInteger)retainCount { return object_getRetainCount_np(self); }
- (void)dealloc { object_dispose(self); }
// clang-format on

- (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass(self), selector);
}

- (BOOL)isKindOfClass:(Class)cls {
    Class own = object_getClass(self);
    while (own && own != cls) own = class_getSuperclass(own);
    return own != Nil;
}
@end
