// What follows a Mac where GNUstep Base differs: wording, class names, tags and finer Unicode.
// runtime: foundation
// arc: yes
// stderr: *** Assertion failure in
// run:
// run: OBJC_DISABLE_TAGGED_POINTERS=YES
// run: OBJC_DISABLE_NONPOINTER_ISA=YES OBJC_SYSTEM_HEAP=YES
#import "support/show.h"

#include "test.h"

#define TEXT(object, expected) CHECK_STR(brief(object).UTF8String, expected)
#define DESCRIBED(object, expected) CHECK_STR([object description].UTF8String, expected)
#define REASON(expected, ...)                                                                      \
    CHECK(strstr(reason_raised(^{                                                                  \
                     __VA_ARGS__;                                                                  \
                 }).UTF8String,                                                                    \
                 expected))

static bool tagged(id object) { return _objc_isTaggedPointer((__bridge void *)object); }

static void descriptions(void) {
    DESCRIBED(@[], "(\n)");
    DESCRIBED(@{}, "{\n}");
    DESCRIBED([NSSet setWithObject:@1], "{(\n    1\n)}");
    NSArray *array = @[ @"a1", @"", @"a b", @"é\n\"", @-1.5, NSNull.null, @[ @2 ] ];
    DESCRIBED(array, "(\n    a1,\n    \"\",\n    \"a b\",\n    \"\\U00e9\\n\\\"\",\n    \"-1.5\",\n"
                     "    \"<null>\",\n        (\n        2\n    )\n)");
    NSDictionary *dictionary = @{@"z" : @{@"k" : @YES}, @"a" : @[ @1 ]};
    DESCRIBED(dictionary, "{\n    a =     (\n        1\n    );\n"
                          "    z =     {\n        k = 1;\n    };\n}");
    DESCRIBED([NSData dataWithBytes:"\x01\xff" length:2], "{length = 2, bytes = 0x01ff}");
    DESCRIBED(
        [NSMutableData dataWithLength:25],
        "{length = 25, bytes = 0x00000000 00000000 00000000 00000000 ... 00000000 00000000 }");
    DESCRIBED(@(NSMakeRange(1, 2)), "NSRange: {1, 2}");
    DESCRIBED(@(NSMakeRect(0, 0.5, 2, 3)), "NSRect: {{0, 0.5}, {2, 3}}");
    TEXT(NSStringFromCGRect(CGRectZero), "{{0, 0}, {0, 0}}");
    DESCRIBED(NSDate.distantFuture, "4001-01-01 00:00:00 +0000");
    NSError *error = [NSError errorWithDomain:@"D"
                                         code:2
                                     userInfo:@{NSLocalizedDescriptionKey : @"x"}];
    DESCRIBED(error, "Error Domain=D Code=2 \"x\" UserInfo={NSLocalizedDescription=x}");
    TEXT([NSError errorWithDomain:@"D" code:2 userInfo:nil].localizedDescription,
         "The operation couldn’t be completed. (D error 2.)");
    CHECK(
        NSEqualRanges(NSRangeFromString(NSStringFromRange(NSMakeRange(3, 4))), NSMakeRange(3, 4)));
    CHECK([[NSObject new].debugDescription hasPrefix:@"<NSObject: 0x"]);
}

static void reasons(void) {
    id nothing = nil;
    NSMutableArray *array = [@[ @1, @2 ] mutableCopy];
    REASON("*** -[__NSArrayM objectAtIndex:]: index 2 beyond bounds [0 .. 1]",
           [array objectAtIndex:2]);
    CHECK([name_raised(^{
        [@"a" characterAtIndex:1];
    }) isEqual:NSRangeException]);
    REASON("index 0 beyond bounds for empty array", (void)@[][0]);
    REASON("-[__NSArrayM insertObject:atIndex:]: object cannot be nil", [array addObject:nothing]);
    REASON("attempt to insert nil object from objects[1]", (void)@[ @1, nothing ]);
    REASON("object cannot be nil (key: k)", [[NSMutableDictionary new] setObject:nothing
                                                                          forKey:@"k"]);
    REASON("-[NSObject count]: unrecognized selector sent to instance 0x",
           [(id)[NSObject new] count]);
    REASON("+[NSObject count]: unrecognized selector sent to class 0x",
           [(id)[NSObject class] count]);
    REASON("-[NSProxy methodSignatureForSelector:] called!", [(id)[NSProxy alloc] count]);
    REASON("only defined for abstract class", (void)[NSArray alloc].count);
    REASON("was mutated while being enumerated.", for (id each in array)[array removeObject:each]);
    REASON("not key value coding-compliant for the key x.", [@1 valueForKey:@"x"]);
    REASON("Invalid parameter not satisfying: 1 > 2", NSCParameterAssert(1 > 2));
}

static void clusters(void) {
    NSArray *placeholder = [NSArray alloc], *array = [placeholder initWithObjects:@1, nil];
    CHECK(placeholder == [NSArray alloc] && array != placeholder);
    TEXT(placeholder.class, "__NSPlaceholderArray");
    TEXT(
        (@[ array.class, @[].class, [NSMutableArray new].class, @{}.class, @"".class, @YES.class ]),
        "[__NSArrayI|__NSArray0|__NSArrayM|__NSDictionary0|__NSCFConstantString|__NSCFBoolean]");
    CHECK(![NSNumber new] && ![NSValue new]);
    CHECK([array copy] == array && [NSArray new] == __NSArray0__ &&
          [NSDictionary new] == __NSDictionary0__);
    TEXT(([[array.class alloc] initWithObjects:@2, nil]), "[2]");
    TEXT(([[@"x".class alloc] initWithFormat:@"%d", 2]), "2");
}

static id forgiving_object_at_index(NSArray *self, SEL _cmd, NSUInteger index) {
    return index < self.count ? self[index] : nil;
}

// What articles on the runtime do to the library's own objects.
static void tinkering(void) {
    Method method =
        class_getInstanceMethod(NSClassFromString(@"__NSArrayI"), @selector(objectAtIndex:));
    IMP original = method_setImplementation(method, (IMP)forgiving_object_at_index);
    CHECK([@[ @1 ] objectAtIndex:5] == nil);
    method_setImplementation(method, original);
    for (id constant in @[ @"a literal string", @[], @YES, NSNull.null ]) {
        __weak id weak = constant;
        objc_setAssociatedObject(constant, "key", @"value", OBJC_ASSOCIATION_COPY);
        CHECK(weak == constant && [objc_getAssociatedObject(constant, "key") isEqual:@"value"]);
    }
    CHECK([[NSArray allocWithZone:NSDefaultMallocZone()] init].count == 0);
    NSArray *holder = @[ [NSProxy alloc] ]; // it would raise if asked for its kind
    CHECK(holder.hash == [holder.mutableCopy hash] &&
          [holder.description containsString:@"NSProxy"]);
}

static void tags(void) {
    bool on = _objc_taggedPointersEnabled();
    long edge = (1L << 55) - 1;
    CHECK(tagged(@(edge)) == on && tagged(@(-edge - 1)) == on && !tagged(@(edge + 1)));
    CHECK(@(edge).longValue == edge && @(edge + 1).longValue == edge + 1);
    CHECK(tagged(@2.5) == on && tagged(@0.1f) == on && !tagged(@0.1));
    CHECK(tagged((@12345678).stringValue) == on && !tagged((@123456789).stringValue));
    CHECK(tagged(NSDate.date) == on &&
          !tagged([NSDate dateWithTimeIntervalSinceReferenceDate:1e30]));
    double times[] = {0, -0.0, 0x1p-63, 0x1p-64, -0x1.fffffffffffffp63, 0x1p64, 1e-300, 8e8 + 0.1};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        double back =
            [NSDate dateWithTimeIntervalSinceReferenceDate:times[i]].timeIntervalSinceReferenceDate;
        CHECK(back == times[i] && !signbit(back) == !signbit(times[i]));
    }
    CHECK([@(LLONG_MAX) compare:@0x1p63] == NSOrderedAscending);
    CHECK([@(1UL << 63) isEqual:@0x1p63] && @(1UL << 63).hash == (@0x1p63).hash);
    CHECK([@(NAN) isEqual:@((double)NAN)] && (@-0.0).hash == (@0).hash);
    CHECK_EQ((@1e300).longLongValue, LLONG_MAX);
    CHECK_EQ(@"99999999999".intValue, INT_MAX);
    CHECK_STR((@1.5f).objCType, "f");
}

typedef struct __attribute__((objc_boxable)) Gappy {
    char small;
    double large[2];
} Gappy;

static void padding(void) {
    Gappy first, second;
    memset(&first, 0, sizeof first);
    memset(&second, 0xff, sizeof second);
    first.small = second.small = 1;
    first.large[0] = first.large[1] = second.large[0] = second.large[1] = 2;
    CHECK([[NSValue valueWithBytes:&first objCType:@encode(Gappy)]
        isEqual:[NSValue valueWithBytes:&second objCType:@encode(Gappy)]]);
    CHECK(@(first).hash == @(second).hash);
    second.large[1] = 3;
    CHECK(![@(first) isEqual:@(second)] && ![@(NSMakeRange(1, 2)) isEqual:@(NSMakeRange(1, 3))]);
    REASON("cannot get a value of size 16", (void)@(first).rangeValue);
}

static NSArray *pieces(NSString *text, NSStringEnumerationOptions options) {
    NSMutableArray *found = [NSMutableArray array];
    [text enumerateSubstringsInRange:NSMakeRange(0, text.length)
                             options:options
                          usingBlock:^(NSString *piece, NSRange range, NSRange whole, BOOL *stop) {
                              CHECK([piece isEqual:[text substringWithRange:range]]);
                              [found addObject:piece];
                          }];
    return found;
}

static void unicode(void) {
    NSStringEnumerationOptions by_character = NSStringEnumerationByComposedCharacterSequences;
    TEXT(pieces(@"a👨‍👩‍👧👍🏽🇨🇳🇫🇷e\u0301中", by_character),
         "[a|👨‍👩‍👧|👍🏽|🇨🇳|🇫🇷|e\u0301|中]");
    TEXT(pieces(@"a😀b", by_character | NSStringEnumerationReverse), "[b|😀|a]");
    TEXT(pieces(@"a\r\nb\n\nc\n", NSStringEnumerationByLines), "[a|b||c]");
    CHECK(NSEqualRanges([@"🇨🇳🇫🇷" rangeOfComposedCharacterSequenceAtIndex:5], NSMakeRange(4, 4)));
    TEXT(@"straße 𐐨".uppercaseString, "STRASSE 𐐀");
    TEXT(@"ΟΔΟΣ".lowercaseString, "οδος");
    TEXT(@"it's well-KNOWN".capitalizedString, "It's Well-Known");
    CHECK_EQ([@"é19" compare:@"é100" options:NSNumericSearch], NSOrderedAscending);
    CHECK_EQ([@"STRASSE" caseInsensitiveCompare:@"straße"], NSOrderedSame);
    CHECK_EQ([@"résumé" compare:@"RESUME"
                        options:NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch],
             0);
    CHECK_EQ([@"한" compare:@"한".decomposedStringWithCanonicalMapping], NSOrderedSame);
    CHECK_EQ(@"e\u0301".precomposedStringWithCanonicalMapping.length, 1);
    TEXT(@"ﬁ①".precomposedStringWithCompatibilityMapping, "fi1");
    CHECK(NSEqualRanges([@"cafe\u0301!" rangeOfString:@"é"], NSMakeRange(3, 2)));
    CHECK(![@"e\u0301" containsString:@"e"] && ![@"é" containsString:@"e"]);
    CHECK(![@"😀" containsString:[@"😀" substringFromIndex:1]]);
    CHECK(NSEqualRanges([@"xé" rangeOfString:@"e\u0301"
                                     options:NSAnchoredSearch | NSBackwardsSearch],
                        NSMakeRange(1, 1)));
    CHECK([@"😀" substringToIndex:1].UTF8String == NULL);
    const char *invalid[] = {"\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\x80",
                             "\xf0\x9f\x98"};
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
        CHECK(![NSString stringWithUTF8String:invalid[i]]);
    TEXT([NSString stringWithUTF8String:"\xef\xbb\xbfx\xef\xbf\xbd"], "x\xef\xbf\xbd");
    NSString *with_nul = [[NSString alloc] initWithBytes:"a\0b"
                                                  length:3
                                                encoding:NSUTF8StringEncoding];
    CHECK([with_nul isEqual:@"a\0b"] && with_nul.hash == @"a\0b".hash);
}

#pragma clang diagnostic ignored "-Wformat"
static void formats(void) {
    int untouched = 7;
    errno = ENOENT;
    TEXT(([NSString stringWithFormat:@"%m|%n%p|%y|%s|%", &untouched, NULL, NULL]),
         "No such file or directory|0x0|%y|(null)|%");
    CHECK_EQ(untouched, 7);
    NSMutableString *text = [@"a" mutableCopy];
    [text appendFormat:@"<%@>", text];
    TEXT(text, "a<a>");
    TEXT(([NSString stringWithFormat:@"%4@|%-3@|%.2@|%.4s|%s", @"中", @1, @"a😀", "中文", "\xff"]),
         "   中|1  |a|中|\xef\xbf\xbd");
    TEXT(([NSString stringWithFormat:@"%S %ls %lc", u"中😀", L"é😀", 0x1f600]), "中😀 é😀 😀");
    TEXT(([NSString stringWithFormat:@"%3$*1$.*2$f %4$Lg", 6, 2, 1.0, 0.5L]), "  1.00 0.5");
    REASON("past its limit", [NSString stringWithFormat:@"%99999999999d", 1]);
    REASON("past its limit", [NSString stringWithFormat:@"%5000$d", 1]);
    REASON("past its limit", [NSString stringWithFormat:@"%*d", INT_MIN, 1]);
    REASON("conflicting types", [NSString stringWithFormat:@"%1$d %1$f", 1]);
}

int main(void) {
    @autoreleasepool {
        descriptions();
        reasons();
        clusters();
        tinkering();
        tags();
        padding();
        unicode();
        formats();
    }
}
