// The one null object.
#import "support/support.h"

DECLARE_CLASS(NSNull);

static StaticObject null = {CLASS(NSNull)};

@implementation NSNull

IMMORTAL_METHODS

+ (NSNull *)null {
    return (id)&null;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    return (id)&null;
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (NSString *)description {
    return @"<null>";
}

- (id)valueForKey:(NSString *)key {
    return self;
}

@end
