// Numbers, boxed structs, dates, data, errors, exceptions, and names of runtime entities.
// runtime: foundation
// arc: yes
#import "../support/show.h"

typedef NS_ENUM(NSInteger, Colour) { ColourRed, ColourBlue = 7 };
typedef NS_OPTIONS(NSUInteger, Sides) { SidesTop = 1, SidesLeft = 2 };
typedef struct __attribute__((objc_boxable)) Pair {
    int first, second;
} Pair;

static void numbers(void) {
    SHOW(@[ @1, @-2L, @3.5, @0.1f, @YES, @'a', @(ColourBlue), @(SidesTop | SidesLeft) ]);
    // expect: [1|-2|3.5|0.1|1|97|7|3]
    SHOW(@[ @(LLONG_MAX), @(LLONG_MIN) ]); // expect: [9223372036854775807|-9223372036854775808]
    SHOW(@[ @(ULLONG_MAX), @1e100, @(M_PI) ]);
    // expect: [18446744073709551615|1e+100|3.141592653589793]
    SHOW_NUMBER((@3.9).intValue);                                           // expect: 3
    SHOW_NUMBER((@300).unsignedCharValue);                                  // expect: 44
    SHOW_NUMBER((@0.5).boolValue);                                          // expect: 1
    SHOW_NUMBER([@1 isEqual:@1.0] + [@1 isEqual:@YES] + [@1 isEqual:@1.5]); // expect: 2
    SHOW_NUMBER((@2).hash == (@2.0).hash);                                  // expect: 1
    SHOW_NUMBER([@-1 compare:@(ULLONG_MAX)]);                               // expect: -1
    SHOW_NUMBER([@2.5f compare:@2]);                                        // expect: 1
    SHOW([[NSNumber alloc] initWithLongLong:1LL << 60].stringValue);
    // expect: 1152921504606846976
    SHOW_FORMAT(@"%s", (@1.5).objCType); // expect: d
}

static void boxes(void) {
    Pair pair = {3, 4}, back;
    [@(pair) getValue:&back];
    SHOW_NUMBER(back.first * 10 + back.second);                          // expect: 34
    SHOW_NUMBER([@(pair) isEqual:@(back)]);                              // expect: 1
    show_range([NSValue valueWithRange:NSMakeRange(1, 2)].rangeValue);   // expect: 1+2
    SHOW_NUMBER([NSValue valueWithPointer:&pair].pointerValue == &pair); // expect: 1
    SHOW_NUMBER([NSValue valueWithRect:NSMakeRect(1, 2, 3, 4)].rectValue.size.height);
    // expect: 4
    SHOW([NSNull null]);                                                   // expect: <null>
    SHOW_NUMBER([NSNull null] == [[NSNull new] copy]);                     // expect: 1
    show_range(NSUnionRange(NSMakeRange(1, 2), NSMakeRange(5, 1)));        // expect: 1+5
    show_range(NSIntersectionRange(NSMakeRange(1, 5), NSMakeRange(4, 9))); // expect: 4+2
    SHOW(@[ @(MIN(MAX(1, 5), 3)), @(ABS(-2)) ]);                           // expect: [3|2]
}

static void dates_and_data(void) {
    NSDate *date = [NSDate dateWithTimeIntervalSince1970:1e9];
    NSDate *later = [date dateByAddingTimeInterval:90.5];
    SHOW(date);                                          // expect: 2001-09-09 01:46:40 +0000
    SHOW_NUMBER([later timeIntervalSinceDate:date] * 2); // expect: 181
    SHOW_NUMBER([date compare:later]);                   // expect: -1
    SHOW_NUMBER([[date laterDate:later] isEqual:later]); // expect: 1
    SHOW_NUMBER([[NSDate date] compare:[NSDate distantFuture]]); // expect: -1
    NSMutableData *data = [NSMutableData dataWithBytes:"abc" length:3];
    [data appendData:[data copy]];
    [data replaceBytesInRange:NSMakeRange(1, 2) withBytes:"XYZ" length:3];
    [data replaceBytesInRange:NSMakeRange(4, 1) withBytes:"A"];
    [data replaceBytesInRange:NSMakeRange(6, 2) withBytes:"CD"];
    [data increaseLengthBy:1];
    SHOW(@((const char *)data.bytes)); // expect: aXYZAbCD
    NSData *part = [data subdataWithRange:NSMakeRange(1, 2)];
    SHOW_NUMBER([part isEqual:[NSData dataWithBytes:"XY" length:2]]); // expect: 1
    SHOW_RAISED([data subdataWithRange:NSMakeRange(8, 2)]);           // expect: NSRangeException
}

@interface Failure : NSException
@end
@implementation Failure
@end

static void errors(void) {
    NSDictionary *details = @{NSLocalizedDescriptionKey : @"Out of tea"};
    NSError *error = [NSError errorWithDomain:@"Kitchen" code:418 userInfo:details];
    SHOW(@[ error.domain, @(error.code), error.localizedDescription ]);
    // expect: [Kitchen|418|Out of tea]
    SHOW_REASON([NSException raise:@"Name" format:@"%d %@", 1, @"two"]); // expect: 1 two
    @try {
        @throw [[Failure alloc] initWithName:@"Name" reason:@"why" userInfo:@{@"k" : @1}];
    } @catch (Failure *failure) {
        SHOW(@[ failure.name, failure.reason, failure.userInfo ]); // expect: [Name|why|{k=1}]
    } @finally {
        SHOW(@"finally"); // expect: finally
    }
}

static void names(void) {
    SHOW(NSStringFromClass([Failure class]));                                 // expect: Failure
    SHOW(NSStringFromSelector(@selector(a:b:)));                              // expect: a:b:
    SHOW(NSStringFromProtocol(@protocol(NSCopying)));                         // expect: NSCopying
    SHOW(NSClassFromString(@"Failure"));                                      // expect: Failure
    SHOW(NSClassFromString(@"NoSuchClass"));                                  // expect: nil
    SHOW_NUMBER([@"" respondsToSelector:NSSelectorFromString(@"length")]);    // expect: 1
    SHOW_NUMBER([@"" conformsToProtocol:NSProtocolFromString(@"NSCopying")]); // expect: 1
}

int main(void) {
    @autoreleasepool {
        numbers();
        boxes();
        dates_and_data();
        errors();
        names();
    }
}
