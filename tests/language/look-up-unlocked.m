// Finding a class that is in use takes no lock, so a debugger may do it wherever a program stops.
// Here malloc does, which the runtime calls with its class lock held.
// runtime: apple gnustep
// requires: !sanitized
// timeout: 20
#include "test.h"

@interface Used : NSObject
@end
@implementation Used
@end

@interface Unused : NSObject
@end
@implementation Unused
@end

static volatile bool is_armed;
static Class volatile found;

void *__libc_malloc(size_t size);
void *malloc(size_t size) {
    if (is_armed) found = objc_lookUpClass("Used");
    return __libc_malloc(size);
}

int main(void) {
    Class used = [Used class];
    is_armed = true;
    CHECK(objc_lookUpClass("Unused"));
    is_armed = false;
    CHECK(found == used);
}
