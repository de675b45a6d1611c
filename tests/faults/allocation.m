// Whichever request for memory fails, the program finishes with right results, or is stopped with a
// message.
// runtime: apple gnustep
// requires: native !system-heap
// plugin: PLUGIN
// timeout: 200
#ifndef MAIN
#include "test.h"

// clang-format off
@interface Plugged : NSObject @end
@implementation Plugged
+ (void)load {}
@end
@implementation NSObject (Plugged)
+ (void)load {}
- (void)plugged {}
@end
// clang-format on
#else
#include "inputs/failing.h"
#include "inputs/workload.h"

#include <dlfcn.h>

int main(int argc, char **argv) {
    if (chosen(argv, "work")) {
        run_workload();
        if (dlopen("./PLUGIN.so", RTLD_NOW)) CHECK(objc_getClass("Plugged"));
        finish_work();
    }
    fail_each_request(ran_out_of_memory);
}
#endif
