// The methods of NSObject that need strings, signatures or exceptions, and so replace the
// runtime's.
#import "messaging/signature.h"

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

static NSMethodSignature *signature_of_types(const char *types) {
    return types ? [NSMethodSignature signatureWithObjCTypes:types] : nil;
}

static const char *types_in_protocols(Class cls, SEL selector, BOOL is_instance) {
    unsigned count;
    SCOPED_MEMORY Protocol **protocols = class_copyProtocolList(cls, &count);
    const char *types = NULL;
    for (unsigned i = 0; i < count && !types; i++)
        types = protocol_getMethodDescription(protocols[i], selector, YES, is_instance).types
                    ?: protocol_getMethodDescription(protocols[i], selector, NO, is_instance).types;
    return types;
}

// A method that is only declared in an adopted protocol has a signature too, as on a Mac.
static NSMethodSignature *signature_in_class(Class cls, SEL selector, BOOL is_instance) {
    if (!selector) return nil;
    Method method = (is_instance ? class_getInstanceMethod : class_getClassMethod)(cls, selector);
    const char *types = method ? method_getTypeEncoding(method) : NULL;
    for (; cls && !types; cls = class_getSuperclass(cls))
        types = types_in_protocols(cls, selector, is_instance);
    return signature_of_types(types);
}

@implementation NSObject (Foundation)

+ (NSString *)description {
    return NSStringFromClass(self);
}

- (NSString *)description {
    return [NSString stringWithFormat:@"<%s: %p>", class_getName([self class]), self];
}

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
    return signature_in_class(self, selector, YES);
}

+ (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return signature_in_class(self, selector, NO);
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return signature_in_class(object_getClass(self), selector, YES);
}

+ (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

- (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

@end
