// Where the runtime skips NSObject's +alloc and -init, Base's accounts, overrides and swizzles
// hold.
#import "check.h"

#include <objc/runtime.h>

static int allocs, inits;

@interface Plain : NSObject
@end
@implementation Plain
@end

@interface Custom : Plain
@end
@implementation Custom
+ (instancetype)allocWithZone:(NSZone *)zone {
    allocs++;
    return [super allocWithZone:zone];
}
- (instancetype)init {
    inits++;
    return [super init];
}
@end

static void *(*original_alloc)(void *, SEL, NSZone *), *(*original_init)(void *, SEL);

static void *counted_alloc(void *cls, SEL selector, NSZone *zone) {
    allocs++;
    return original_alloc(cls, selector, zone);
}

static void *counted_init(void *object, SEL selector) {
    inits++;
    return original_init(object, selector);
}

static void make_three(Class cls, int expected_allocs, int expected_inits) {
    allocs = inits = 0;
    __attribute__((objc_precise_lifetime)) id a = [[cls alloc] init], b = [[cls alloc] init],
                                              c = [cls new];
    CHECK(allocs == expected_allocs && inits == expected_inits);
    CHECK(a && b && c && GSDebugAllocationCount(cls) == 3);
}

int main(void) {
    GSDebugAllocationActive(YES);
    make_three([Plain class], 0, 0);
    make_three([Custom class], 3, 3);
    Class root = [NSObject class];
    original_alloc = (void *)method_setImplementation(
        class_getClassMethod(root, @selector(allocWithZone:)), (IMP)counted_alloc);
    make_three([Plain class], 3, 0);
    original_init = (void *)method_setImplementation(class_getInstanceMethod(root, @selector(init)),
                                                     (IMP)counted_init);
    make_three([Plain class], 3, 3);
}
