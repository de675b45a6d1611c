// The other root class. Instance methods serve the class objects too, unless a class method is
// given.
#import "messaging/signature.h"

// Makes an invocation of a question that the proxy leaves to its target.
static BOOL ask_target(NSProxy *self, SEL selector, const void *argument) {
    NSInvocation *invocation = [NSInvocation
        invocationWithMethodSignature:[NSObject instanceMethodSignatureForSelector:selector]];
    invocation.target = self;
    invocation.selector = selector;
    [invocation setArgument:(void *)&argument atIndex:2];
    [self forwardInvocation:invocation];
    BOOL answer;
    [invocation getReturnValue:&answer];
    return answer;
}

static RAISES void raise_not_overridden(SEL selector) {
    raise_exception(NSInvalidArgumentException, @"*** -[NSProxy %s] called!",
                    sel_getName(selector));
}

@implementation NSProxy

+ (void)initialize {
}

+ (id)alloc {
    return [self allocWithZone:NULL];
}

+ (id)allocWithZone:(NSZone *)zone {
    return _objc_rootAllocWithZone(self, NULL);
}

+ (Class)class {
    return self;
}

+ (Class)superclass {
    return class_getSuperclass(self);
}

+ (id)retain {
    return self;
}

+ (oneway void)release {
}

+ (id)autorelease {
    return self;
}

+ (NSUInteger)retainCount {
    return NSUIntegerMax;
}

+ (id)copyWithZone:(NSZone *)zone {
    return self;
}

+ (BOOL)isProxy {
    return NO;
}

+ (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass(self), selector);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return class_respondsToSelector(self, selector);
}

+ (BOOL)isKindOfClass:(Class)cls {
    return descends_from(self, cls);
}

+ (BOOL)isMemberOfClass:(Class)cls {
    return object_getClass(self) == cls;
}

+ (BOOL)isSubclassOfClass:(Class)ancestor {
    return self == ancestor || [class_getSuperclass(self) isSubclassOfClass:ancestor];
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return class_conformsToProtocol(self, protocol) ||
           [class_getSuperclass(self) conformsToProtocol:protocol];
}

+ (NSString *)description {
    return NSStringFromClass(self);
}

+ (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return nil;
}

- (void)dealloc {
    _objc_rootDealloc(self);
}

- (instancetype)retain {
    return _objc_rootRetain(self);
}

- (oneway void)release {
    _objc_rootRelease(self);
}

- (instancetype)autorelease {
    return _objc_rootAutorelease(self);
}

- (NSUInteger)retainCount {
    return _objc_rootRetainCount(self);
}

- (BOOL)allowsWeakReference {
    return !_objc_rootIsDeallocating(self);
}

- (BOOL)retainWeakReference {
    return _objc_rootTryRetain(self);
}

- (NSZone *)zone {
    return NULL;
}

- (instancetype)self {
    return self;
}

- (Class)class {
    return object_getClass(self);
}

- (Class)superclass {
    return class_getSuperclass([self class]);
}

- (BOOL)isProxy {
    return YES;
}

- (BOOL)isEqual:(id)other {
    return self == other;
}

- (NSUInteger)hash {
    return _objc_rootHash(self);
}

- (NSString *)description {
    return [NSString stringWithFormat:@"<%s: %p>", object_getClassName(self), self];
}

- (NSString *)debugDescription {
    return [self description];
}

- (id)performSelector:(SEL)selector {
    return [self performSelector:selector withObject:nil withObject:nil];
}

- (id)performSelector:(SEL)selector withObject:(id)object {
    return [self performSelector:selector withObject:object withObject:nil];
}

- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
    require_argument(THIS_CALL, selector, "selector");
    return SEND(id, id, id)(self, selector, first, second);
}

- (BOOL)isKindOfClass:(Class)cls {
    return ask_target(self, _cmd, cls);
}

- (BOOL)isMemberOfClass:(Class)cls {
    return ask_target(self, _cmd, cls);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return ask_target(self, _cmd, protocol);
}

- (BOOL)respondsToSelector:(SEL)selector {
    return ask_target(self, _cmd, selector);
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    raise_not_overridden(_cmd);
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    raise_not_overridden(_cmd);
}

@end
