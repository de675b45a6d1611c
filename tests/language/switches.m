// The switches that log, and the ways in which people write them.
// run: OBJC_PRINT_LOAD_METHODS=NO
// run: OBJC_HELP=YES
// stderr: OBJC_SYSTEM_HEAP: put every object
// run: OBJC_PRINT_OPTIONS=yes 'OBJC_SYSTEM_HEAP= 1 '
// stderr: OBJC_SYSTEM_HEAP is set
// run: OBJC_SYSTEM_HEAP=perhaps
// stderr: OBJC_SYSTEM_HEAP=perhaps is ignored
// run: OBJC_PRINT_LOAD_METHODS=YES OBJC_PRINT_INITIALIZE_METHODS=true
// stderr: LOAD: +[Custom load]
// stderr: INITIALIZE: +[Custom initialize]
// run: OBJC_PRINT_CUSTOM_AWZ=YES
// stderr: CUSTOM AWZ: Custom (meta)
// run: OBJC_PRINT_CUSTOM_RR=YES
// stderr: CUSTOM RR: Custom
// run: OBJC_PRINT_CUSTOM_CORE=YES
// stderr: CUSTOM Core: Custom
// run: pools
// stderr: {{0x\w+ Custom}}
#include "test.h"

@interface Custom : NSObject
@end
@implementation Custom
+ (void)load {
}
+ (id)alloc {
    return [super alloc];
}
- (id)retain {
    return [super retain];
}
- (id)self {
    return self;
}
@end

int main(int argc, char **argv) {
    @autoreleasepool {
        [[Custom new] autorelease];
        if (chosen(argv, "pools")) _objc_autoreleasePoolPrint();
    }
}
