// Classes to lay out.
#include "test.h"

@protocol Named
@end

@interface Base : NSObject {
    char flag;
    double weight;
}
@end

@implementation Base
+ (instancetype)allocWithZone:(struct _NSZone *)zone {
    return [super allocWithZone:zone];
}
@end

@interface Shape : Base {
    Base *strong;
    __weak id<Named> weak;
    __unsafe_unretained id unretained;
    void (^handler)(void);
    struct Point {
        int x, y;
    } origin;
    const char **names;
    short grid[2][3];
}
@end

@implementation Shape
- (void)dealloc {
}
@end

@interface Plain : NSObject
@end

@implementation Plain
@end

int main(void) {
    puts("main ran");
    objc_registerClassPair(objc_allocateClassPair([Plain class], "Built", 0));
    (void)[Plain new];
}
