// The report on an uncaught exception: name, reason, and a stack with the methods' names.
// runtime: foundation
// arc: yes
// status: abort
// run: raise
// expect: handler saw Trouble
// stderr: *** Terminating app due to uncaught exception 'Trouble', reason: 'no 茶'
// stderr: *** First throw call stack:
// stderr: -[Kettle boil:] +
// stderr: main +
// run: selector
// expect: handler saw NSInvalidArgumentException
// stderr: reason: '-[Kettle count]: unrecognized selector sent to instance 0x
// stderr: -[Kettle boil:] +
// stderr: --whole-archive
// run: assert
// expect: handler saw NSInternalInconsistencyException
// stderr: *** Assertion failure in -[Kettle boil:],
// stderr: reason: 'only 2 cups'
// run: other
// stderr: uncaught exception of class 'Kettle'
#import <Foundation/Foundation.h>

#include "test.h"

@interface Kettle : NSObject
@end
@implementation Kettle
- (void)boil:(char **)argv {
    if (chosen(argv, "raise")) [NSException raise:@"Trouble" format:@"no %@", @"茶"];
    if (chosen(argv, "selector")) [(id)self count];
    NSAssert(!chosen(argv, "assert"), @"only %d cups", 2);
    @throw self;
}
@end

static void handler(NSException *exception) {
    printf("handler saw %s\n", exception.name.UTF8String);
}

int main(int argc, char **argv) {
    NSSetUncaughtExceptionHandler(handler);
    [[Kettle new] boil:argv];
    return argc;
}
