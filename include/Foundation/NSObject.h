// The copying protocols, the calls that carry objects in and out of plain C pointers, and
// dispatch_once.
#import <Foundation/NSObjCRuntime.h>
#import <objc/NSObject.h>

@class NSInvocation, NSMethodSignature, NSString;

NS_ASSUME_NONNULL_BEGIN

typedef struct _NSZone NSZone;

// Zones are ignored. This is one that is not NULL.
FOUNDATION_API NSZone *NSDefaultMallocZone(void);

@protocol NSCopying
- (id)copyWithZone:(nullable NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(nullable NSZone *)zone;
@end

typedef const void *CFTypeRef;
typedef long CFIndex;

FOUNDATION_API CFTypeRef CFRetain(CFTypeRef object);
FOUNDATION_API void CFRelease(CFTypeRef object);
FOUNDATION_API CFIndex CFGetRetainCount(CFTypeRef object);

#if __has_feature(objc_arc)
NS_INLINE CFTypeRef _Nullable CFBridgingRetain(id _Nullable object) {
    return (__bridge_retained CFTypeRef)object;
}
NS_INLINE id _Nullable CFBridgingRelease(CFTypeRef _Nullable object) {
    return (__bridge_transfer id)object;
}
#else
NS_INLINE CFTypeRef _Nullable CFBridgingRetain(id _Nullable object) { return [object retain]; }
NS_INLINE id _Nullable CFBridgingRelease(CFTypeRef _Nullable object) {
    return [(id)object autorelease];
}
#endif

// All that there is of libdispatch, for swizzling and singletons. If that library's own header has
// been included, its dispatch_once is left alone.
FOUNDATION_API void NSRunOnce_(intptr_t *token, void(NS_NOESCAPE ^ block)(void));
#if !defined(dispatch_once) && !defined(__DISPATCH_ONCE__)
typedef intptr_t dispatch_once_t;

static inline void NSDispatchOnce_(dispatch_once_t *token, void(NS_NOESCAPE ^ block)(void)) {
    // Acquire pairs with a release in NSRunOnce_, which publishes what the block did.
    if (__builtin_expect(__atomic_load_n(token, __ATOMIC_ACQUIRE) == -1, 1)) return;
    NSRunOnce_(token, block);
}
#define dispatch_once NSDispatchOnce_
#endif

NS_ASSUME_NONNULL_END
