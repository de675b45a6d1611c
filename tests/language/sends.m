// Arguments and results survive a send on a cache miss and on a hit; nil gives zero; super works.
// runtime: apple gnustep
#include "test.h"
#pragma clang diagnostic ignored "-Wmissing-selector-name"

typedef struct {
    long a, b;
} Pair;
typedef struct {
    double x, y, width, height;
} Rect;
typedef struct {
    long values[6];
} Large;
typedef float Vector __attribute__((vector_size(16)));

#define PARAMETERS                                                                                 \
    (long)a : (long)b : (long)c : (long)d : (long)e : (long)f : (long)g : (double)p : (double)q    \
        : (double)r : (double)s : (double)t : (double)u : (double)v : (Vector)w : (double)x
#define ARGUMENTS 1 : 2 : 3 : 4 : 5 : 6 : 7 : 1 : 2 : 3 : 4 : 5 : 6 : 7 : (Vector){8, 0, 0, 9} : 10
#define CHECK_ARGUMENTS()                                                                          \
    CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && p == 1 &&          \
          q == 2 && r == 3 && s == 4 && t == 5 && u == 6 && v == 7 && w[0] == 8 && w[3] == 9 &&    \
          x == 10)

@interface Parent : NSObject
@end
// clang-format off
@implementation Parent
// Runs inside the first miss, and overwrites the argument registers.
+ (void)initialize { char text[99]; snprintf(text, 99, "%f%f%f%f%f%f%f%f%d%d%d%d%d", .1, .1, .1, .1, .1, .1, .1, .1, 0, 0, 0, 0, 0); }
+ (Pair)pair:PARAMETERS { CHECK_ARGUMENTS(); return (Pair){1, 2}; }
+ (Rect)rect:PARAMETERS { CHECK_ARGUMENTS(); return (Rect){1, 2, 3, 4}; }
+ (Large)large:PARAMETERS { CHECK_ARGUMENTS(); return (Large){{1, 2, 3, 4, 5, 6}}; }
+ (long double)precise:PARAMETERS { CHECK_ARGUMENTS(); return 1.5L; }
+ (_Complex long double)complex { return __builtin_complex(1.0L, 2.0L); }
+ (_Complex double)doubles { return __builtin_complex(1.0, 2.0); }
- (int)depth { return 1; }
// clang-format on
+ (double)sum:(int)count, ... {
    va_list arguments;
    va_start(arguments, count);
    double sum = 0;
    while (count--) sum += va_arg(arguments, double);
    va_end(arguments);
    return sum;
}
@end

@interface Child : Parent
@end
// clang-format off
@implementation Child
+ (Pair)pair:PARAMETERS { CHECK_ARGUMENTS(); return [super pair:ARGUMENTS]; }
+ (Large)large:PARAMETERS { CHECK_ARGUMENTS(); return [super large:ARGUMENTS]; }
- (int)depth { return 1 + [super depth]; }
@end
// clang-format on

@interface Grandchild : Child
@end
@implementation Grandchild
@end

static void check_results(Class cls) {
    for (int round = 0; round < 2; round++) {
        CHECK_EQ([cls large:ARGUMENTS].values[5], 6);
        CHECK_EQ([cls pair:ARGUMENTS].b, 2);
        CHECK([cls rect:ARGUMENTS].height == 4);
        CHECK([cls precise:ARGUMENTS] == 1.5L);
        CHECK(__imag__[cls complex] == 2);
        CHECK([cls sum:3, 1.0, 2.0, 4.0] == 7);
    }
}

// B21. More rounds than the x87 stack has slots, so that an unbalanced one shows.
static void nil_results(void) {
    Class volatile none = Nil;
    for (int round = 0; round < 10; round++) {
        Pair pair = [none pair:ARGUMENTS];
        Rect rect = [none rect:ARGUMENTS];
        CHECK(!pair.a && !pair.b && !rect.x && !rect.y && !rect.width && !rect.height);
        CHECK([none precise:ARGUMENTS] == 0 && [none sum:1, 5.0] == 0);
        CHECK_EQ([none large:ARGUMENTS].values[5], 0);
#ifndef TEST_GNUSTEP
        CHECK([none complex] == 0 && [none doubles] == 0);
#endif
    }
}

#ifndef TEST_GNUSTEP
// B22
static void by_hand(id object) {
    struct objc_super super = {object, [Child class]};
    typedef int (*Super)(struct objc_super *, SEL);
    CHECK_EQ(((Super)objc_msgSendSuper)(&super, @selector(depth)), 2);
    CHECK_EQ(((Super)objc_msgSendSuper2)(&super, @selector(depth)), 1);
    Method method = class_getInstanceMethod([Parent class], @selector(depth));
    CHECK_EQ(((int (*)(id, Method))method_invoke)(object, method), 1);
}
#endif

@interface Refusing : NSObject
- (Large)large;
@end
#pragma clang diagnostic ignored "-Wincomplete-implementation"
@implementation Refusing
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    @throw self;
}
@end

// B23
static void unwind_through_miss(void) {
    id object = [Refusing new];
    long caught = 0, kept = random();
    volatile long copy = kept;
    for (int round = 0; round < 4; round++) {
        @try {
            round % 2 ? (void)[(Refusing *)object large] : (void)[object depth];
        } @catch (id thrown) {
            caught += thrown == [Refusing class];
        }
    }
    CHECK(caught == 4 && kept == copy);
    [object release];
}

int main(void) {
    check_results(objc_getClass("Parent"));
    check_results(objc_getClass("Grandchild"));
    nil_results();
    id object = [Grandchild new];
    CHECK_EQ([object depth], 2);
#ifndef TEST_GNUSTEP
    by_hand(object);
#endif
    [object release];
    unwind_through_miss();
}
