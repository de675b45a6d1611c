// A span of indices.
#import <Foundation/NSValue.h>

NS_ASSUME_NONNULL_BEGIN

typedef struct __attribute__((objc_boxable)) _NSRange {
    NSUInteger location;
    NSUInteger length;
} NSRange;
typedef NSRange *NSRangePointer;

NS_INLINE NSRange NSMakeRange(NSUInteger location, NSUInteger length) {
    NSRange range = {location, length};
    return range;
}
NS_INLINE NSUInteger NSMaxRange(NSRange range) { return range.location + range.length; }
NS_INLINE BOOL NSLocationInRange(NSUInteger location, NSRange range) {
    return (BOOL)(location >= range.location && location - range.location < range.length);
}
NS_INLINE BOOL NSEqualRanges(NSRange first, NSRange second) {
    return (BOOL)(first.location == second.location && first.length == second.length);
}

FOUNDATION_API NSRange NSUnionRange(NSRange first, NSRange second);
FOUNDATION_API NSRange NSIntersectionRange(NSRange first, NSRange second);
FOUNDATION_API NSString *NSStringFromRange(NSRange range);
FOUNDATION_API NSRange NSRangeFromString(NSString *string);

@interface NSValue (NSValueRangeExtensions)
+ (NSValue *)valueWithRange:(NSRange)range;
@property(readonly) NSRange rangeValue;
@end

NS_ASSUME_NONNULL_END
