// The headers and their macros from Objective-C++, with warnings as errors.
// runtime: foundation
// arc: yes
// flags: -Wall -Wextra -Werror
#import <Foundation/Foundation.h>

typedef NS_ENUM(uint8_t, Colour) { ColourRed, ColourBlue };
typedef NS_OPTIONS(NSUInteger, Sides) { SidesTop = 1, SidesLeft = 2 };
NS_ENUM(NSInteger){Anonymous = 3};
static_assert(sizeof(Colour) == 1, "the underlying type is kept");

NS_ASSUME_NONNULL_BEGIN
@interface Box<__covariant Content> : NSObject
@property(nullable) Content content;
- (instancetype)init NS_UNAVAILABLE;
@end
NS_ASSUME_NONNULL_END
struct Empty {};

@implementation Box
- (int)after:(Empty)empty comes:(int)number {
    return number;
}
@end

static int invoke_past_empty_class(Box *box) {
    SEL selector = @selector(after:comes:);
    NSInvocation *call =
        [NSInvocation invocationWithMethodSignature:[box methodSignatureForSelector:selector]];
    int number = 7, result;
    call.selector = selector;
    [call setArgument:&number atIndex:3];
    [call invokeWithTarget:box];
    [call getReturnValue:&result];
    return result;
}

int main() {
    @autoreleasepool {
        Sides sides = SidesTop | SidesLeft;
        Box<NSString *> *box = [Box alloc];
        box.content = [@[ @(sides), @(ColourBlue), @(Anonymous), @(MAX(1, MIN(2, 3))) ]
            componentsJoinedByString:@""];
        puts(box.content.UTF8String);                 // expect: 3132
        printf("%d\n", invoke_past_empty_class(box)); // expect: 7
        try {
            [@[] objectAtIndex:0];
        } catch (NSException *exception) {
            puts(exception.name.UTF8String); // expect: NSRangeException
        }
    }
}
