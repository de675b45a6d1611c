// Vectors and the unusual reals, which clang's encodings leave out, through NSInvocation: found
// from the offsets where that can be done, spelled by hand otherwise, or refused.
// runtime: foundation
// arc: yes
// flags: -Wno-psabi -Wno-encode-type
#import "support/show.h"

#include "test.h"

// clang-format off
typedef char Char4 __attribute__((vector_size(4)));
typedef float Float2 __attribute__((vector_size(8)));
typedef float Float4 __attribute__((vector_size(16)));
typedef double Double4 __attribute__((vector_size(32)));
typedef struct { Float4 columns[4]; } Matrix;
typedef struct { Float2 a, b; } Segment;
typedef struct { Float4 a; } Wrapped;
typedef union { Float4 a; float b[4]; } Lanes;
typedef union { Float4 a; int b; } Tagged;
typedef struct { double a, b; } Pair;
typedef struct { long a[5]; } Large;

static const Float4 four = {1, 2, 3, 4};

#define ECHO(Type) - (Type)echo##Type:(double)x :(Type)v { CHECK(x == 0.5); return v; }
// clang-format on

#ifdef __x86_64__
#define WITH_AVX __attribute__((target("avx")))
#else
#define WITH_AVX
#endif

static float sum(Float4 v) { return v[0] + v[1] + v[2] + v[3]; }

@interface Target : NSObject
@property(nonatomic) float total;
@end

// clang-format off
@implementation Target
ECHO(Char4) ECHO(Float2) ECHO(Float4) ECHO(Matrix) ECHO(Segment) ECHO(Wrapped) ECHO(Lanes) ECHO(Tagged)
- (Pair)mix:(Char4)a :(Float2)b :(int)c :(Float4)d :(double)e :(Large)f :(Float4)g :(Float4 *)h {
    return (Pair){(float)(a[3] + c + f.a[4]) + b[1] + sum(d) + sum(g) + sum(*h), e};
}
- (Large)many:(Float4)a :(Float4)b :(Float4)c :(Float4)d :(Pair)e :(Float4)f :(Float4)g :(double)h
             :(Float4)i {
    return (Large){{(long)sum(a + b + c + d + f + g), (long)(e.b + h), [4] = (long)i[3]}};
}
- (void)setPosition:(Float4)position { _total = sum(position); }
- (void)failWith:(Float4)v { [NSException raise:@"Through" format:@"%g", v[3]]; }
#ifdef __FLT16_MAX__
- (_Float16)half:(int)a :(_Float16)b :(double)c { return b + (_Float16)(a + c); }
#endif
#ifdef __x86_64__
- (__float128)quad:(__float128)a :(double)b { return a + b; }
#endif
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change
                       context:(void *)context { note("%s", path.UTF8String); }
@end
// clang-format on

// Uses the compiler's encoding unless it is given another.
@interface Proxy : NSProxy
@property const char *types;
@end
@implementation Proxy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return _types ? [NSMethodSignature signatureWithObjCTypes:_types]
                  : [Target instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:[Target new]];
}
@end

static Target *proxy_with(const char *types) {
    Proxy *proxy = [Proxy alloc];
    proxy.types = types;
    return (id)proxy;
}

static void from_offsets(void) {
    Target *proxy = proxy_with(NULL);
    Float4 more = four * 100;
    Char4 small = {0, 0, 0, 1};
    Pair pair = [proxy mix:small:(Float2){0, 2}:3:four:0.5:(Large){{[4] = 4}}:four * 10:&more];
    CHECK(pair.a == 1120 && pair.b == 0.5);
    Large large = [proxy many:four:four:four:four:(Pair){1, 2}:four:four:3:more];
    CHECK(large.a[0] == 60 && large.a[1] == 5 && large.a[4] == 400);
    CHECK([reason_raised(^{
        [proxy failWith:four];
    }) isEqual:@"4"]);
#ifdef __FLT16_MAX__
    CHECK([proxy half:1:2:0.5] == 3.5);
#endif
#ifdef __x86_64__
    CHECK([proxy quad:(__float128)1 + 0x1p-100:1] - 2 == 0x1p-100);
#endif
}

static void by_index_and_observed(void) {
    Target *target = [Target new];
    [target addObserver:target forKeyPath:@"position" options:0 context:NULL];
    NSMethodSignature *signature = [target methodSignatureForSelector:@selector(setPosition:)];
    CHECK_STR([signature getArgumentTypeAtIndex:2], "![16,16C]");
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    invocation.selector = @selector(setPosition:);
    [invocation setArgument:(void *)&four atIndex:2];
    [invocation invokeWithTarget:target];
    CHECK(target.total == 10);
    CHECK_NOTES("position");
}

#define CHECK_ECHO(Type, type, ...)                                                                \
    do {                                                                                           \
        Type sent = __VA_ARGS__, back = [proxy_with(type "@:d" type) echo##Type:0.5:sent];         \
        CHECK(memcmp((char *)&sent, (char *)&back, sizeof sent) == 0);                             \
    } while (0)

static void spelled(void) {
#ifdef __x86_64__
    CHECK_ECHO(Char4, "![4,4c]", {1, 2, 3, 4});
#endif
    CHECK_ECHO(Float2, "![8,8f]", {1, 2});
    CHECK_ECHO(Float4, "![16,16f]", four);
    CHECK_ECHO(Matrix, "{?=[4![16,16f]]}", {{four, four * 2, four * 3, four * 4}});
    CHECK_ECHO(Segment, "{?=![8,8f]![8,8f]}", {{1, 2}, {3, 4}});
    CHECK_ECHO(Wrapped, "{?=![16,16f]}", {four});
    CHECK_ECHO(Lanes, "(?=![16,16f][4f])", {four});
    CHECK_ECHO(Tagged, "(?=![16,16f]i)", {four});
}

static void refused(void) {
    SEL unknown[] = { @selector(echoFloat4::), @selector(echoSegment::), @selector(echoTagged::) };
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++) {
        SEL selector = unknown[i];
        CHECK([reason_raised(^{
            [Target instanceMethodSignatureForSelector:selector];
        }) containsString:@"leaves out a vector"]);
    }
    // Offsets that were written by hand, and wrongly, are ignored.
    const char *careless[] = {"v24@0:8{?=dd}16", "v12@0:4{?=dd}8", "v@:{?=dd}", "v0@0:0{?=dd}0"};
    for (size_t i = 0; i < sizeof careless / sizeof *careless; i++) {
        NSInvocation *invocation = [NSInvocation
            invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:careless[i]]];
        Pair pair = {0};
        [invocation setArgument:&(Pair){1, 2} atIndex:2];
        [invocation getArgument:&pair atIndex:2];
        CHECK(pair.b == 2 && invocation.methodSignature.numberOfArguments == 3);
    }
}

@interface Relay : NSObject
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
#ifdef __x86_64__
    __asm__ volatile("vzeroupper");
#endif
    return [Target new];
}
@end

static WITH_AVX double last_lane(id self, SEL _cmd, Double4 v) { return v[3]; }

static WITH_AVX void relayed(void) {
    SEL selector = sel_registerName("lastLane:");
    class_addMethod([Target class], selector, (IMP)last_lane, "d@:");
    double (*send)(id, SEL, Double4) = (double (*)(id, SEL, Double4))objc_msgSend;
    CHECK(send([Relay new], selector, (Double4) { 1, 2, 3, 4 }) == 4);
}

int main(void) {
    @autoreleasepool {
        from_offsets();
        by_index_and_observed();
        spelled();
        refused();
#ifdef __x86_64__
        if (!__builtin_cpu_supports("avx")) return 0;
#endif
        relayed();
    }
}
