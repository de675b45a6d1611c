// Protocols as objects. They live for ever.
#import <objc/Protocol.h>

@implementation Protocol

- (instancetype)retain {
    return self;
}

- (oneway void)release {
}

- (instancetype)autorelease {
    return self;
}

- (const char *)name {
    return protocol_getName(self);
}

- (BOOL)conformsTo:(Protocol *)other {
    return protocol_conformsToProtocol(self, other);
}

@end
