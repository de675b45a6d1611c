// A pool object wraps one of the runtime's pools.
#import "support/support.h"

// Sits at the bottom of the runtime's pool and frees the pool object, which therefore also goes
// when an outer pool ends or the thread exits.
@interface __NSAutoreleasePoolOwner : NSObject {
  @package
    NSAutoreleasePool *_pool;
}
@end

@implementation __NSAutoreleasePoolOwner

- (void)dealloc {
    [_pool dealloc];
    [super dealloc];
}

@end

@implementation NSAutoreleasePool {
    void *_token;
}

+ (void)addObject:(id)object {
    objc_autorelease(object);
}

- (void)addObject:(id)object {
    objc_autorelease(object);
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    _token = objc_autoreleasePoolPush();
    __NSAutoreleasePoolOwner *owner = [[__NSAutoreleasePoolOwner new] autorelease];
    owner->_pool = self;
    return self;
}

- (void)drain {
    [self release];
}

- (oneway void)release {
    if (_token)
        objc_autoreleasePoolPop(_token);
    else
        [self dealloc];
}

- (instancetype)retain {
    raise_in(THIS_CALL, NSInvalidArgumentException, @"Cannot retain an autorelease pool");
}

- (instancetype)autorelease {
    raise_in(THIS_CALL, NSInvalidArgumentException, @"Cannot autorelease an autorelease pool");
}

@end
