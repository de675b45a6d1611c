// The copying protocols, and the calls that carry objects in and out of plain C pointers.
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

NS_ASSUME_NONNULL_END
