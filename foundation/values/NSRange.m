// Functions on ranges, points, sizes and rectangles.
#import "text/strings.h"

NSRange NSUnionRange(NSRange first, NSRange second) {
    NSUInteger start = MIN(first.location, second.location);
    return NSMakeRange(start, MAX(NSMaxRange(first), NSMaxRange(second)) - start);
}

NSRange NSIntersectionRange(NSRange first, NSRange second) {
    NSUInteger start = MAX(first.location, second.location);
    NSUInteger end = MIN(NSMaxRange(first), NSMaxRange(second));
    return start < end ? NSMakeRange(start, end - start) : NSMakeRange(0, 0);
}

NSString *NSStringFromRange(NSRange range) {
    return [NSString stringWithFormat:@"{%lu, %lu}", range.location, range.length];
}

static NSUInteger next_number(const char **cursor) {
    char *end;
    NSUInteger number = strtoul(*cursor + strcspn(*cursor, "0123456789"), &end, 10);
    *cursor = end;
    return number;
}

NSRange NSRangeFromString(NSString *string) {
    const char *cursor = string.UTF8String ?: "";
    NSUInteger location = next_number(&cursor);
    return NSMakeRange(location, next_number(&cursor));
}

NSString *NSStringFromPoint(NSPoint point) {
    return [NSString stringWithFormat:@"{%.17g, %.17g}", point.x, point.y];
}

NSString *NSStringFromSize(NSSize size) {
    return NSStringFromPoint(NSMakePoint(size.width, size.height));
}

NSString *NSStringFromRect(NSRect rect) {
    return [NSString
        stringWithFormat:@"{%@, %@}", NSStringFromPoint(rect.origin), NSStringFromSize(rect.size)];
}
