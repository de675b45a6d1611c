// The root class. A class object answers the instance methods too, so only those that must differ
// for a class are written twice.
#import <objc/NSObject.h>

#include "base/probe.h"
#include "root/root.h"

#include <objc/objc-internal.h>

#define UNUSED __attribute__((unused))

@interface NSObject (Copying)
- (id)copyWithZone:(struct _NSZone *)zone;
- (id)mutableCopyWithZone:(struct _NSZone *)zone;
@end

static BOOL conforms(Class cls, Protocol *protocol) {
    for (; cls; cls = class_getSuperclass(cls))
        if (class_conformsToProtocol(cls, protocol)) return YES;
    return NO;
}

static IMP implementation(id receiver, Class cls, SEL selector) {
    if (!selector) [receiver doesNotRecognizeSelector:selector];
    return class_getMethodImplementation(cls, selector);
}

// A method ignores the arguments that it does not take.
static id perform(id receiver, SEL selector, id first, id second) {
    if (!selector) [receiver doesNotRecognizeSelector:selector];
    return ((id(*)(id, SEL, id, id))objc_msgSend)(receiver, selector, first, second);
}

@implementation NSObject

+ (void)load {
}

+ (void)initialize {
}

// MARK: Birth and death

+ (instancetype)alloc {
    return _objc_rootAlloc(self);
}

+ (instancetype)allocWithZone:(struct _NSZone *)zone {
    return _objc_rootAllocWithZone(self, (objc_zone_t)zone);
}

+ (instancetype)new {
    return _objc_rootNew(self);
}

+ (id)init {
    return (id)self;
}

- (instancetype)init {
    return EVERY_SEND_IS_MADE ? _objc_rootInit(self) : self;
}

+ (void)dealloc {
}

- (void)dealloc {
    _objc_rootDealloc(self);
}

- (void)finalize {
}

- (struct _NSZone *)zone {
    return NULL;
}

// MARK: Counts

+ (id)retain {
    return (id)self;
}

- (instancetype)retain {
    return _objc_rootRetain(self);
}

+ (oneway void)release {
}

- (oneway void)release {
    _objc_rootRelease(self);
}

+ (id)autorelease {
    return (id)self;
}

- (instancetype)autorelease {
    return _objc_rootAutorelease(self);
}

+ (NSUInteger)retainCount {
    return NSUIntegerMax;
}

- (NSUInteger)retainCount {
    return _objc_rootRetainCount(self);
}

+ (BOOL)_tryRetain {
    return YES;
}

- (BOOL)_tryRetain {
    return _objc_rootTryRetain(self);
}

+ (BOOL)_isDeallocating {
    return NO;
}

- (BOOL)_isDeallocating {
    return _objc_rootIsDeallocating(self);
}

+ (BOOL)allowsWeakReference {
    return YES;
}

- (BOOL)allowsWeakReference {
    return ![self _isDeallocating];
}

+ (BOOL)retainWeakReference {
    return YES;
}

- (BOOL)retainWeakReference {
    return [self _tryRetain];
}

// MARK: Copies

+ (id)copy {
    return (id)self;
}

+ (id)mutableCopy {
    return (id)self;
}

+ (id)copyWithZone:(struct _NSZone *)UNUSED zone {
    return (id)self;
}

+ (id)mutableCopyWithZone:(struct _NSZone *)UNUSED zone {
    return (id)self;
}

- (id)copy {
    return [self copyWithZone:NULL];
}

- (id)mutableCopy {
    return [self mutableCopyWithZone:NULL];
}

// MARK: Identity

+ (id)self {
    return (id)self;
}

- (instancetype)self {
    return self;
}

+ (Class)class {
    return self;
}

- (Class)class {
    return object_getClass(self);
}

+ (Class)superclass {
    return class_getSuperclass(self);
}

- (Class)superclass {
    return class_getSuperclass([self class]);
}

+ (NSUInteger)hash {
    return _objc_rootHash((id)self);
}

- (NSUInteger)hash {
    return _objc_rootHash(self);
}

+ (BOOL)isEqual:(id)object {
    return object == (id)self;
}

- (BOOL)isEqual:(id)object {
    return object == self;
}

- (BOOL)isProxy {
    return NO;
}

// MARK: Kinship

+ (BOOL)isMemberOfClass:(Class)cls {
    return object_getClass((id)self) == cls;
}

- (BOOL)isMemberOfClass:(Class)cls {
    return [self class] == cls;
}

+ (BOOL)isKindOfClass:(Class)cls {
    return root_descends_from(object_getClass((id)self), cls);
}

- (BOOL)isKindOfClass:(Class)cls {
    return root_is_kind_of(self, cls);
}

+ (BOOL)isSubclassOfClass:(Class)cls {
    return root_descends_from(self, cls);
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return conforms(self, protocol);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return conforms(objc_opt_class(self), protocol);
}

// MARK: Methods

+ (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass((id)self), selector);
}

- (BOOL)respondsToSelector:(SEL)selector {
    return root_responds_to(self, selector);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return class_respondsToSelector(self, selector);
}

+ (IMP)instanceMethodForSelector:(SEL)selector {
    return implementation((id)self, self, selector);
}

- (IMP)methodForSelector:(SEL)selector {
    return implementation(self, object_getClass(self), selector);
}

- (id)performSelector:(SEL)selector {
    return perform(self, selector, nil, nil);
}

- (id)performSelector:(SEL)selector withObject:(id)object {
    return perform(self, selector, object, nil);
}

- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
    return perform(self, selector, first, second);
}

// MARK: Forwarding, which Foundation completes

+ (BOOL)resolveInstanceMethod:(SEL)UNUSED selector {
    return NO;
}

+ (BOOL)resolveClassMethod:(SEL)UNUSED selector {
    return NO;
}

+ (id)forwardingTargetForSelector:(SEL)UNUSED selector {
    return nil;
}

- (id)forwardingTargetForSelector:(SEL)UNUSED selector {
    return nil;
}

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)UNUSED selector {
    root_needs_foundation((id)self, _cmd);
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)UNUSED selector {
    root_needs_foundation(self, _cmd);
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    SEL selector = ((SEL(*)(id, SEL))objc_msgSend)((id)invocation, sel_registerName("selector"));
    [self doesNotRecognizeSelector:selector];
}

- (void)doesNotRecognizeSelector:(SEL)selector {
    root_unrecognized(self, selector);
}

+ (NSString *)description {
    return nil;
}

- (NSString *)description {
    return nil;
}

+ (NSString *)debugDescription {
    return [self description];
}

- (NSString *)debugDescription {
    return [self description];
}

@end
