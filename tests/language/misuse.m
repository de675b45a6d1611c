// Calls that cannot be honoured say why, and lose nothing.
// plugin: TWIN -fvisibility=hidden
// run: classes
// stderr: class 'Parent' is registered already
// stderr: class 'Twin' is not from objc_allocateClassPair
// stderr: class 'Parent' is kept, since it has a subclass, 'Child'
// stderr: layout of class 'Parent'
// run: protocols
// stderr: protocol 'Open' must be registered
// stderr: protocol 'Closed' is registered already
// run: OBJC_DEBUG_DUPLICATE_CLASSES=YES twin
// stderr: {{Twin is implemented in both .*/test and .*TWIN.so}}
// run: OBJC_DEBUG_DUPLICATE_CLASSES=FATAL twin
// status: abort
// stderr: Twin is implemented in both
// run: cycle
// status: abort
// stderr: Parent cannot be below Child
// run: null-selector
// status: abort
// stderr: null selector
#include "test.h"
#include <dlfcn.h>

@interface Twin : NSObject
@end
@implementation Twin
@end

#ifdef TWIN
__attribute__((visibility("default"))) Class plugin_twin(void) { return [Twin class]; }
#else
static void classes(Class parent, Class child) {
    objc_registerClassPair(parent);
    objc_disposeClassPair([Twin class]);
    objc_disposeClassPair(parent);
    class_setIvarLayout(parent, (const uint8_t *)"\1");
    CHECK(objc_getClass("Twin") && [child superclass] == objc_getClass("Parent"));
    CHECK(!class_getIvarLayout(parent));
    objc_disposeClassPair(child);
    objc_disposeClassPair(parent);
    CHECK(!objc_getClass("Parent"));
}

static void protocols(void) {
    Protocol *open = objc_allocateProtocol("Open"), *closed = objc_allocateProtocol("Closed");
    protocol_addProtocol(closed, open);
    objc_registerProtocol(closed);
    protocol_addMethodDescription(closed, @selector(late), "v@:", YES, YES);
    objc_registerProtocol(open);
    CHECK(!protocol_conformsToProtocol(closed, open));
    CHECK(!protocol_getMethodDescription(closed, @selector(late), YES, YES).name);
}

static void twin(void) {
    Class (*plugin_twin)(void) = dlsym(dlopen("./TWIN.so", RTLD_NOW), "plugin_twin");
    CHECK(objc_getClass("Twin") == [Twin class] && plugin_twin() != [Twin class]);
    [[plugin_twin() new] release];
}

int main(int argc, char **argv) {
    Class parent = objc_allocateClassPair([NSObject class], "Parent", 0);
    objc_registerClassPair(parent);
    Class child = objc_allocateClassPair(parent, "Child", 0);
    objc_registerClassPair(child);
    if (chosen(argv, "classes")) classes(parent, child);
    if (chosen(argv, "protocols")) protocols();
    if (chosen(argv, "twin")) twin();
    if (chosen(argv, "cycle")) class_setSuperclass(parent, child);
    if (chosen(argv, "null-selector")) ((void (*)(id, SEL))objc_msgSend)(child, NULL);
}
#endif
