#import "shapes.h"

@interface Square : Shape
@end

@implementation Square
+ (void)load {
    puts("plugin load");
}
- (const char *)name {
    return "square";
}
@end

@implementation Shape (Plugin)
- (const char *)fromPlugin {
    return "plugin category";
}
@end
