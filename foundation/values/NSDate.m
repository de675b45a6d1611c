// Dates. A tagged date keeps the sign and the whole fraction of its double, with a 7-bit exponent:
// that covers zero and every magnitude from 2^-63 to 2^64 seconds, exactly.
#import "support/support.h"

enum { exponent_offset = 1023 - 64 };

static const uint64_t sign_bit = 1ul << 63, tagged_sign_bit = 1ul << 59;
static const uint64_t exponent_shift = (uint64_t)exponent_offset << 52;

typedef union {
    NSTimeInterval seconds;
    uint64_t bits;
} TimeBits;

@interface __NSTaggedDate : NSDate
@end

@interface __NSDate : NSDate {
  @package
    NSTimeInterval _seconds;
}
@end

DECLARE_CLASS(NSDate);
DECLARE_CLASS(__NSDate);
DECLARE_CLASS(__NSTaggedDate);

static NSDate *date_create(NSTimeInterval seconds) {
    uint64_t bits = (TimeBits){seconds}.bits, magnitude = bits & ~sign_bit;
    uint64_t payload = magnitude ? magnitude - exponent_shift : 0;
    bool fits = magnitude == 0 || (payload >= 1ul << 52 && payload < tagged_sign_bit);
    if (fits && _objc_taggedPointersEnabled())
        return _objc_makeTaggedPointer(OBJC_TAG_NSDate, payload | (bits & sign_bit) >> 4);
    __NSDate *date = object_create(CLASS(__NSDate));
    date->_seconds = seconds;
    return date;
}

static bool is_cluster_class(Class cls) {
    return cls == CLASS(NSDate) || cls == CLASS(__NSTaggedDate) || cls == CLASS(__NSDate);
}

CFAbsoluteTime CFAbsoluteTimeGetCurrent(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec - NSTimeIntervalSince1970 + (double)now.tv_nsec / 1e9;
}

@implementation NSDate

+ (instancetype)dateWithTimeIntervalSinceReferenceDate:(NSTimeInterval)seconds {
    if (is_cluster_class(self)) return returned(date_create(seconds));
    return returned([[self alloc] initWithTimeIntervalSinceReferenceDate:seconds]);
}

+ (instancetype)date {
    return [self dateWithTimeIntervalSinceReferenceDate:CFAbsoluteTimeGetCurrent()];
}

+ (instancetype)dateWithTimeIntervalSince1970:(NSTimeInterval)seconds {
    return [self dateWithTimeIntervalSinceReferenceDate:seconds - NSTimeIntervalSince1970];
}

+ (instancetype)dateWithTimeIntervalSinceNow:(NSTimeInterval)seconds {
    return [self dateWithTimeIntervalSinceReferenceDate:CFAbsoluteTimeGetCurrent() + seconds];
}

+ (instancetype)dateWithTimeInterval:(NSTimeInterval)seconds sinceDate:(NSDate *)date {
    return
        [self dateWithTimeIntervalSinceReferenceDate:date.timeIntervalSinceReferenceDate + seconds];
}

+ (NSDate *)now {
    return [self date];
}

// The start of the years 1 and 4001, as on a Mac.
+ (NSDate *)distantPast {
    return [self dateWithTimeIntervalSinceReferenceDate:-63114076800.0];
}

+ (NSDate *)distantFuture {
    return [self dateWithTimeIntervalSinceReferenceDate:63113904000.0];
}

+ (NSTimeInterval)timeIntervalSinceReferenceDate {
    return CFAbsoluteTimeGetCurrent();
}

- (instancetype)init {
    if (!is_cluster_class(object_getClass(self))) return [super init];
    return [self initWithTimeIntervalSinceReferenceDate:CFAbsoluteTimeGetCurrent()];
}

- (instancetype)initWithTimeIntervalSinceReferenceDate:(NSTimeInterval)seconds {
    if (!is_cluster_class(object_getClass(self))) return [super init];
    [self release];
    return date_create(seconds);
}

- (instancetype)initWithTimeIntervalSince1970:(NSTimeInterval)seconds {
    return [self initWithTimeIntervalSinceReferenceDate:seconds - NSTimeIntervalSince1970];
}

- (instancetype)initWithTimeIntervalSinceNow:(NSTimeInterval)seconds {
    return [self initWithTimeIntervalSinceReferenceDate:CFAbsoluteTimeGetCurrent() + seconds];
}

- (instancetype)initWithTimeInterval:(NSTimeInterval)seconds sinceDate:(NSDate *)date {
    return
        [self initWithTimeIntervalSinceReferenceDate:date.timeIntervalSinceReferenceDate + seconds];
}

- (NSTimeInterval)timeIntervalSinceReferenceDate {
    raise_abstract(THIS_CALL);
}

- (NSTimeInterval)timeIntervalSince1970 {
    return self.timeIntervalSinceReferenceDate + NSTimeIntervalSince1970;
}

- (NSTimeInterval)timeIntervalSinceNow {
    return self.timeIntervalSinceReferenceDate - CFAbsoluteTimeGetCurrent();
}

- (NSTimeInterval)timeIntervalSinceDate:(NSDate *)other {
    return other ? self.timeIntervalSinceReferenceDate - other.timeIntervalSinceReferenceDate : NAN;
}

- (instancetype)dateByAddingTimeInterval:(NSTimeInterval)seconds {
    return [[self class] dateWithTimeInterval:seconds sinceDate:self];
}

- (NSComparisonResult)compare:(NSDate *)other {
    if (!other) return NSOrderedSame;
    NSTimeInterval mine = self.timeIntervalSinceReferenceDate;
    NSTimeInterval theirs = other.timeIntervalSinceReferenceDate;
    return ORDER(mine, theirs);
}

- (BOOL)isEqualToDate:(NSDate *)other {
    return other && self.timeIntervalSinceReferenceDate == other.timeIntervalSinceReferenceDate;
}

- (BOOL)isEqual:(id)other {
    return self == other || ([other isKindOfClass:CLASS(NSDate)] && [self isEqualToDate:other]);
}

// Adding zero makes -0 into 0, which it equals. NaN dates equal no other, so they go by address.
- (NSUInteger)hash {
    NSTimeInterval seconds = self.timeIntervalSinceReferenceDate;
    return isnan(seconds) ? [super hash] : (TimeBits){seconds + 0.0}.bits;
}

- (NSDate *)earlierDate:(NSDate *)other {
    return [self compare:other] == NSOrderedDescending ? other : self;
}

- (NSDate *)laterDate:(NSDate *)other {
    return [self compare:other] == NSOrderedAscending ? other : self;
}

- (id)copyWithZone:(NSZone *)zone {
    return retained(self);
}

- (NSString *)description {
    double seconds = floor(self.timeIntervalSince1970);
    struct tm utc;
    if (!(fabs(seconds) < 1e16) || !gmtime_r(&(time_t){(time_t)seconds}, &utc))
        return [NSString stringWithFormat:@"%g seconds since 1970", seconds];
    return [NSString stringWithFormat:@"%04d-%02d-%02d %02d:%02d:%02d +0000", utc.tm_year + 1900,
                                      utc.tm_mon + 1, utc.tm_mday, utc.tm_hour, utc.tm_min,
                                      utc.tm_sec];
}

@end

@implementation __NSTaggedDate

- (NSTimeInterval)timeIntervalSinceReferenceDate {
    uint64_t payload = _objc_getTaggedPointerValue(self), magnitude = payload & ~tagged_sign_bit;
    if (magnitude) magnitude += exponent_shift;
    return (TimeBits){.bits = magnitude | (payload & tagged_sign_bit) << 4}.seconds;
}

@end

@implementation __NSDate

- (NSTimeInterval)timeIntervalSinceReferenceDate {
    return _seconds;
}

@end
