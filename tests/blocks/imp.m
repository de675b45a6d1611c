// B24: blocks as methods, with every kind of argument and result, and no writable code.
// runtime: apple gnustep
// run:
// run(native): maps
// run: removed
// stderr: a method of Target was called after imp_removeBlock
// status: abort
#include "test.h"

typedef struct {
    long a, b, c, d;
} Large;

@interface Target : NSObject
@end
@implementation Target
@end

@interface Target (Added)
- (double)sum:(int)a b:(double)b c:(long)c d:(long)d e:(long)e f:(long)f g:(long)g h:(long)h;
- (Large)spread:(long)value;
@end

static void check_no_writable_code(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[4096];
    while (fgets(line, sizeof line, maps)) CHECK(!strstr(line, " rwx"));
    fclose(maps);
}

static IMP returning(long value) {
    return imp_implementationWithBlock(^(id self) {
        return value;
    });
}

static long call(IMP imp, id receiver) { return ((long (*)(id, SEL))imp)(receiver, NULL); }

static void many(id target) {
    enum { COUNT = 10000 };
    static IMP imps[COUNT];
    for (int i = 0; i < COUNT; i++) imps[i] = returning(i);
    for (int i = 0; i < COUNT; i += 2) CHECK(imp_removeBlock(imps[i]));
    CHECK(!imp_getBlock(imps[0]) && !imp_removeBlock(imps[0]));
    for (int i = 0; i < COUNT; i += 2) imps[i] = returning(i);
    for (int i = 0; i < COUNT; i++) {
        CHECK_EQ(call(imps[i], target), i);
        CHECK_EQ(((long (^)(id))imp_getBlock(imps[i]))(target), i);
    }
    CHECK(!imp_getBlock((IMP)((char *)imps[1] + 4)));
    CHECK(!imp_getBlock((IMP)many) && !imp_removeBlock((IMP)many));
}

int main(int argc, char **argv) {
    static Target *target;
    target = [Target new];
    if (chosen(argv, "removed")) {
        IMP imp = returning(1);
        imp_removeBlock(imp);
        call(imp, target);
    }
    IMP sum = imp_implementationWithBlock(
        ^(id self, int a, double b, long c, long d, long e, long f, long g, long h) {
            CHECK(self == target);
            return argc + a + b + c + d + e + f + g + h;
        });
    IMP spread = imp_implementationWithBlock(^(id self, long value) {
        CHECK(self == target);
        return (Large){value, value + 1, value + 2, value + argc};
    });
    class_addMethod([Target class], @selector(sum:b:c:d:e:f:g:h:), sum, "d@:idqqqqqq");
    class_addMethod([Target class], @selector(spread:), spread, "{?=qqqq}@:q");
    CHECK([target sum:2 b:0.5 c:4 d:8 e:16 f:32 g:64 h:128] == 254.5 + argc);
    Large large = [target spread:7];
    CHECK(large.a == 7 && large.c == 9 && large.d == 7 + argc);
    many(target);
    if (chosen(argv, "maps")) check_no_writable_code();
}
