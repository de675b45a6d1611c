// The root class, and the protocol that every root class should adopt.
//
// Descriptions, method signatures and invocations come from Foundation. Without it those methods
// return nil or end the process, as they do on a Mac.
#ifndef _OBJC_NSOBJECT_H_
#define _OBJC_NSOBJECT_H_
#pragma GCC system_header

#ifdef __OBJC__

#include <objc/NSObjCRuntime.h>
#include <objc/objc.h>

@class NSString, NSMethodSignature, NSInvocation;
struct _NSZone;

@protocol NSObject

/// Identity, unless overridden. Equal objects must have equal hashes.
- (BOOL)isEqual:(id)object;
@property(readonly) NSUInteger hash;

- (instancetype)self;
- (Class)class;
@property(readonly) Class superclass;
- (BOOL)isProxy;

/// Whether the receiver's class is `aClass` or descends from it.
- (BOOL)isKindOfClass:(Class)aClass;
/// Whether the receiver's class is exactly `aClass`.
- (BOOL)isMemberOfClass:(Class)aClass;
/// Whether the receiver's class, or a superclass, adopts the protocol.
- (BOOL)conformsToProtocol:(Protocol *)aProtocol;
- (BOOL)respondsToSelector:(SEL)aSelector;

/// Sends a message whose arguments and result are objects.
- (id)performSelector:(SEL)aSelector;
- (id)performSelector:(SEL)aSelector withObject:(id)object;
- (id)performSelector:(SEL)aSelector withObject:(id)object1 withObject:(id)object2;

- (instancetype)retain OBJC_ARC_UNAVAILABLE;
/// Gives up a reference. The last one sends `-dealloc`, at once and on this thread.
- (oneway void)release OBJC_ARC_UNAVAILABLE;
/// Gives up a reference when the innermost autorelease pool ends.
- (instancetype)autorelease OBJC_ARC_UNAVAILABLE;
- (NSUInteger)retainCount OBJC_ARC_UNAVAILABLE;
- (struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

@property(readonly, copy) NSString *description;
@optional
@property(readonly, copy) NSString *debugDescription;

@end

OBJC_ROOT_CLASS OBJC_VISIBLE @interface NSObject<NSObject> { Class isa OBJC_ISA_AVAILABILITY; }

/// Called when the class's image is loaded, before its C constructors. It is not inherited.
+ (void)load;
/// Sent once to each class before its first other message, superclasses first.
+ (void)initialize;

/// A zeroed instance with a count of 1. It goes through `+allocWithZone:` if that is overridden.
+ (instancetype)alloc;
/// The same; the zone is ignored.
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
/// `+alloc`, then `-init`.
+ (instancetype)new;
/// Returns the receiver as it is.
#if NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER
- (instancetype)init NS_DESIGNATED_INITIALIZER;
#else
- (instancetype)init;
#endif
/// Destroys ivars, associations and weak references, and frees the memory.
- (void)dealloc;
- (void)finalize OBJC_DEPRECATED("there is no garbage collector to call it");

/// Send `-copyWithZone:` and `-mutableCopyWithZone:`, which subclasses supply.
- (id)copy;
- (id)mutableCopy;
/// A class is its own copy.
+ (id)copyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (id)mutableCopyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;
+ (BOOL)isSubclassOfClass:(Class)aClass;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)aSelector;
+ (IMP)instanceMethodForSelector:(SEL)aSelector;
- (IMP)methodForSelector:(SEL)aSelector;

/// A message with no method goes through these in order. First, a chance to add the method.
+ (BOOL)resolveInstanceMethod:(SEL)sel;
+ (BOOL)resolveClassMethod:(SEL)sel;
/// Then, with Foundation, a chance to name another receiver.
- (id)forwardingTargetForSelector:(SEL)aSelector;
/// Then, given a signature, the whole message as an object.
- (NSMethodSignature *)methodSignatureForSelector:(SEL)aSelector;
+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)aSelector;
- (void)forwardInvocation:(NSInvocation *)anInvocation;
/// Last, the error.
- (void)doesNotRecognizeSelector:(SEL)aSelector;

/// For classes that keep their own count to override: whether a weak reference may be formed, and
/// a retain that fails once deallocation has begun.
- (BOOL)allowsWeakReference OBJC_UNAVAILABLE("only the runtime sends this");
- (BOOL)retainWeakReference OBJC_UNAVAILABLE("only the runtime sends this");

@end

#endif
#endif
