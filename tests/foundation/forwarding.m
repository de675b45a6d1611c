// Every kind of argument and result, through a proxy's NSInvocation and through a forwarding
// target, in registers and on the stack.
// runtime: foundation
// arc: yes
#import "support/show.h"

#include "test.h"

// clang-format off
typedef struct { char a, b, c; } Bytes;
typedef struct { float a, b, c; } Floats;
typedef struct { double a, b, c, d; } Doubles;
typedef struct { long a; double b; } IntegerReal;
typedef struct { double a; int b; } RealInteger;
typedef struct { float a, b; int c; } Mixed;
typedef struct { float a; double b; } Reals;
typedef struct { long a, b; } Words;
typedef struct { long a[20]; } Large;
typedef struct { struct { float a[2]; } inner; float b; } Nested;
typedef struct { long double a; } Extended;
typedef struct { long double a, b; } TwoExtended;
typedef struct { int a : 3, b : 20; float c; } Bits;
typedef union { float a; int b; } Either;
typedef union { float a[2]; double b; } EitherReal;
typedef union { double a; double b[2]; } SameReal;
typedef union { long double a; int b; } ExtendedOrInteger;
typedef union { long double a; double b; } ExtendedOrReal;
typedef union { long double a; long b[2]; } ExtendedOrWords;
typedef struct __attribute__((packed)) { char a; int b; } Packed;
typedef struct __attribute__((packed)) { double a; char b; } PackedTail;
typedef struct __attribute__((packed)) { char a; long b, c; } PackedLarge;
typedef struct __attribute__((aligned(16))) Padded { float a, b, c; } Padded;
typedef struct { unsigned char a : 3, b : 2; } NarrowBits;
typedef struct { long a : 20, b : 20, c : 20; } WideBits;
typedef _Complex float ComplexFloat;
typedef _Complex double ComplexDouble;
typedef _Complex long double ComplexExtended;
typedef long double LongDouble;
typedef unsigned char Byte;
typedef const char *CString;

// X(type, a value, whether `v` is that value)
#define TYPES(X) \
    X(int8_t, -3, v == -3) X(Byte, 200, v == 200) X(short, -300, v == -300) X(bool, true, v) \
    X(int, -5, v == -5) X(long, LONG_MIN, v == LONG_MIN) X(float, 1.5f, v == 1.5f) \
    X(double, 0.1, v == 0.1) X(LongDouble, 0.1L, v == 0.1L) X(CString, "x", *v == 'x') \
    X(SEL, @selector(hash), v == @selector(hash)) X(id, @"x", [v isEqual:@"x"]) \
    X(Bytes, ((Bytes){1, 2, 3}), v.a == 1 && v.c == 3) \
    X(Floats, ((Floats){1, 2, 3}), v.a == 1 && v.b == 2 && v.c == 3) \
    X(Doubles, ((Doubles){1, 2, 3, 4}), v.a == 1 && v.d == 4) \
    X(IntegerReal, ((IntegerReal){1, 2}), v.a == 1 && v.b == 2) \
    X(RealInteger, ((RealInteger){1, 2}), v.a == 1 && v.b == 2) \
    X(Mixed, ((Mixed){1, 2, 3}), v.b == 2 && v.c == 3) \
    X(Reals, ((Reals){1, 2}), v.a == 1 && v.b == 2) \
    X(Words, ((Words){1, 2}), v.a == 1 && v.b == 2) \
    X(Large, ((Large){{1, [19] = 2}}), v.a[0] == 1 && v.a[19] == 2) \
    X(Nested, ((Nested){{{1, 2}}, 3}), v.inner.a[1] == 2 && v.b == 3) \
    X(Extended, ((Extended){0.1L}), v.a == 0.1L) \
    X(TwoExtended, ((TwoExtended){1, 0.1L}), v.a == 1 && v.b == 0.1L) \
    X(Bits, ((Bits){-2, 1000, 3}), v.a == -2 && v.b == 1000 && v.c == 3) \
    X(Either, ((Either){1.5f}), v.a == 1.5f) \
    X(EitherReal, ((EitherReal){.b = 0.1}), v.b == 0.1) \
    X(SameReal, ((SameReal){.b = {1, 2}}), v.b[0] == 1 && v.b[1] == 2) \
    X(ExtendedOrInteger, ((ExtendedOrInteger){0.1L}), v.a == 0.1L) \
    X(ExtendedOrReal, ((ExtendedOrReal){0.1L}), v.a == 0.1L) \
    X(ExtendedOrWords, ((ExtendedOrWords){.b = {1, 2}}), v.b[0] == 1 && v.b[1] == 2) \
    X(Packed, ((Packed){1, -2}), v.a == 1 && v.b == -2) \
    X(PackedTail, ((PackedTail){0.1, 2}), v.a == 0.1 && v.b == 2) \
    X(PackedLarge, ((PackedLarge){1, 2, -3}), v.a == 1 && v.b == 2 && v.c == -3) \
    X(Padded, ((Padded){1, 2, 3}), v.a == 1 && v.c == 3) \
    X(NarrowBits, ((NarrowBits){5, 2}), v.a == 5 && v.b == 2) \
    X(WideBits, ((WideBits){1, -2, 3}), v.a == 1 && v.b == -2 && v.c == 3) \
    X(ComplexFloat, 1 + 2.fi, v == 1 + 2.fi) X(ComplexDouble, 1 + 2.i, v == 1 + 2.i) \
    X(ComplexExtended, 1 + 2.Li, v == 1 + 2.Li) WIDE_INTEGER(X)

// Older clangs depart from the x86-64 ABI when such a value meets the last register.
#if defined __x86_64__ && __clang_major__ < 22
#define WIDE_INTEGER(X)
#else
#define WIDE_INTEGER(X) X(__int128_t, (__int128_t)3 << 70 | 5, v == ((__int128_t)3 << 70 | 5))
#endif

// The value comes first, in an odd register, in the last register, and after all have run out.
#define METHODS(Type, value, holds) \
    - (Type)first##Type:(Type)v { CHECK(holds); return v; } \
    - (Type)second##Type:(int)a :(Type)v :(int)b { CHECK(holds && a == 1 && b == 2); return v; } \
    - (Type)edge##Type:(double)x :(int)a :(int)b :(int)c :(Type)v :(int)d :(double)y { \
        CHECK(holds && x == 0.5 && a + b + c + d == 10 && y == 1.5); return v; } \
    - (Type)last##Type:(Doubles)x :(Floats)y :(Words)a :(Words)b :(int)c :(Type)v :(char)d { \
        CHECK(holds && x.d == 4 && y.c == 3 && a.b == 2 && b.a == 3 && c == 5 && d == 6); return v; }

#define CALLS(Type, value, holds) { \
    Type v = [receiver first##Type:value]; CHECK(holds); \
    v = [receiver second##Type:1 :v :2]; CHECK(holds); \
    v = [receiver edge##Type:0.5 :1 :2 :3 :v :4 :1.5]; CHECK(holds); \
    v = [receiver last##Type:(Doubles){1, 2, 3, 4} :(Floats){1, 2, 3} :(Words){1, 2} \
                            :(Words){3, 4} :5 :v :6]; CHECK(holds); }
// clang-format on

@interface Target : NSObject
@end
@implementation Target
TYPES(METHODS)
- (int)apply:(int (^)(int))block to:(int[2])values {
    return block(values[1]);
}
- (void)fail {
    [NSException raise:@"Through" format:@""];
}
@end

@interface Proxy : NSProxy
@property id target;
@property NSInvocation *last;
@end
@implementation Proxy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Target instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:_target];
    if (_target) return;
    [invocation retainArguments];
    _last = invocation;
}
@end

@interface Relay : NSObject
@end
@implementation Relay
+ (id)forwardingTargetForSelector:(SEL)selector {
    static Target *target;
    return target ?: (target = [Target new]);
}
@end

static void call_all(Target *receiver) {
    TYPES(CALLS)
    int offset = 40;
    int (^add)(int) = ^(int value) {
        return value + offset;
    };
    CHECK([receiver apply:add to:(int[]){1, 2}] == 42);
    CHECK_STR(name_raised(^{
                  [receiver fail];
              }).UTF8String,
              "Through");
}

// With no target the result is zero, and a retained invocation can be sent later.
static void deferred(void) {
    Proxy *proxy = [Proxy alloc];
    CHECK_EQ([(id)proxy firstLarge:(Large){{1}}].a[0], 0);
    char text[] = "x";
    @autoreleasepool {
        [(id)proxy firstCString:text];
    }
    text[0] = 'y';
    [proxy.last invokeWithTarget:[Target new]];
    __weak Proxy *weak = proxy;
    CHECK(weak == proxy && proxy.last.argumentsRetained);
}

static void block_as_target(void) {
    NSInvocation *call = [NSInvocation
        invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:"d@?d"]];
    double number = 2;
    [call setArgument:&number atIndex:1];
    [call invokeWithTarget:^(double value) {
        return value * 3;
    }];
    [call getReturnValue:&number];
    CHECK(number == 6);
}

int main(void) {
    @autoreleasepool {
        Proxy *proxy = [Proxy alloc];
        proxy.target = [Target new];
        call_all((id)proxy);
        call_all((id)[Relay class]);
        deferred();
        block_as_target();
    }
}
