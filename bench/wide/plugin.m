// The runner copies the built library, with a number in place of XXXX.
#import "../yardstick/root.h"

__attribute__((visibility("hidden")))
@interface PluginXXXX : Root
@end

@implementation PluginXXXX
- (long)value {
    return 7;
}
@end
