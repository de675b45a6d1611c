// B18 to B20: the forwarding handlers get a message's own arguments.
// run:
// run: instance
// status: abort
// stderr: -[Empty missing]
// run: class
// status: abort
// stderr: +[Empty missing]
// run: structure
// status: abort
// stderr: -[Empty large:
// run: refused
// status: abort
// stderr: -[Empty missing]
#include "test.h"
#pragma clang diagnostic ignored "-Wmissing-selector-name"

typedef struct {
    long values[6];
} Large;

@interface Empty : NSObject
@end
@implementation Empty
// Without Foundation nothing asks this.
- (id)forwardingTargetForSelector:(SEL)selector {
    _exit(2);
}
@end

@interface Empty (Unimplemented)
+ (void)missing;
- (void)missing;
- (double)sum:(long)a:(long)b:(long)c:(long)d:(long)e:(long)f:(long)g:(double)x:(double)y;
- (Large)large:(long)a:(long)b:(long)c:(long)d:(double)x;
@end

static id receiver;

static double sum(id self, SEL selector, long a, long b, long c, long d, long e, long f, long g,
                  double x, double y) {
    CHECK(self == receiver && selector == @selector(sum:: :: :: :::));
    return (double)(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g) + x / y;
}

static Large large(id self, SEL selector, long a, long b, long c, long d, double x) {
    CHECK(self == receiver && selector == @selector(large:: :::));
    return (Large){{a, b, c, d, (long)x, 6}};
}

static void check_sum(void) { CHECK([receiver sum:1:2:3:4:5:6:7:1:2] == 140.5); }

static void check_large(void) {
    Large result = [receiver large:1:2:3:4:5];
    for (int i = 0; i < 6; i++) CHECK_EQ(result.values[i], i + 1);
}

int main(int argc, char **argv) {
    receiver = [Empty new];
    if (chosen(argv, "instance")) [receiver missing];
    if (chosen(argv, "class")) [Empty missing];
    if (chosen(argv, "structure")) check_large();
    if (chosen(argv, "refused")) [receiver doesNotRecognizeSelector:@selector(missing)];

    CHECK(class_getMethodImplementation([Empty class], @selector(missing)) == _objc_msgForward);
    CHECK(object_getMethodImplementation(receiver, @selector(missing)) == _objc_msgForward);
    CHECK(!class_getInstanceMethod([Empty class], @selector(missing)));
    CHECK(![receiver respondsToSelector:@selector(missing)]);
    objc_setForwardHandler(sum, large);
    for (int round = 0; round < 2; round++) check_sum();
    CHECK(class_addMethod([Empty class], @selector(sum:: :: :: :::), _objc_msgForward, "d@:"));
    check_sum();
#ifdef __x86_64__
    CHECK(class_getMethodImplementation_stret([Empty class], @selector(missing)) ==
          _objc_msgForward_stret);
#else
    objc_setForwardHandler(large, large);
#endif
    for (int round = 0; round < 2; round++) check_large();
}
