// Points, sizes and rectangles, as plain structs that @() can box.
#import <Foundation/NSValue.h>

NS_ASSUME_NONNULL_BEGIN

typedef double CGFloat;
#define CGFLOAT_MIN __DBL_MIN__
#define CGFLOAT_MAX __DBL_MAX__

typedef struct __attribute__((objc_boxable)) CGPoint {
    CGFloat x, y;
} CGPoint;
typedef struct __attribute__((objc_boxable)) CGSize {
    CGFloat width, height;
} CGSize;
typedef struct __attribute__((objc_boxable)) CGRect {
    CGPoint origin;
    CGSize size;
} CGRect;

typedef CGPoint NSPoint;
typedef CGSize NSSize;
typedef CGRect NSRect;

NS_INLINE NSPoint NSMakePoint(CGFloat x, CGFloat y) {
    NSPoint point = {x, y};
    return point;
}
NS_INLINE NSSize NSMakeSize(CGFloat width, CGFloat height) {
    NSSize size = {width, height};
    return size;
}
NS_INLINE NSRect NSMakeRect(CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    NSRect rect = {{x, y}, {width, height}};
    return rect;
}
#define CGPointMake NSMakePoint
#define CGSizeMake NSMakeSize
#define CGRectMake NSMakeRect
#define NSZeroPoint NSMakePoint(0, 0)
#define NSZeroSize NSMakeSize(0, 0)
#define NSZeroRect NSMakeRect(0, 0, 0, 0)
#define CGPointZero NSZeroPoint
#define CGSizeZero NSZeroSize
#define CGRectZero NSZeroRect

FOUNDATION_API NSString *NSStringFromPoint(NSPoint point);
FOUNDATION_API NSString *NSStringFromSize(NSSize size);
FOUNDATION_API NSString *NSStringFromRect(NSRect rect);
#define NSStringFromCGPoint NSStringFromPoint
#define NSStringFromCGSize NSStringFromSize
#define NSStringFromCGRect NSStringFromRect

@interface NSValue (NSValueGeometryExtensions)
+ (NSValue *)valueWithPoint:(NSPoint)point;
+ (NSValue *)valueWithSize:(NSSize)size;
+ (NSValue *)valueWithRect:(NSRect)rect;
@property(readonly) NSPoint pointValue;
@property(readonly) NSSize sizeValue;
@property(readonly) NSRect rectValue;
@end

NS_ASSUME_NONNULL_END
