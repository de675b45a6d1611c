// B1 to B4: the order of +load among classes, categories, constructors and images.
// runtime: apple gnustep
// library: LIBRARY
// plugin: INNER
#include "test.h"
#include <dlfcn.h>

@interface Library : NSObject
@end

#if defined(LIBRARY)
@implementation Library
+ (void)load {
    note("Library");
}
@end

__attribute__((constructor)) static void constructor(void) { note("library-constructor"); }

#elif defined(INNER)
@interface Inner : NSObject
@end
@implementation Inner
+ (void)load {
    note("Inner");
}
@end

#else
@interface Parent : Library
@end
@interface Child : Parent
@end
@interface Silent : Child
@end

static int initialized, drained;

@interface Temporary : NSObject
@end
@implementation Temporary
- (void)dealloc {
    drained++;
    [super dealloc];
}
@end

// Defined in the reverse of the order in which they must load.
@implementation Parent (Category)
+ (void)load {
    note("Parent(Category)");
    CHECK(dlopen("./INNER.so", RTLD_NOW));
    note("opened");
}
@end

@implementation Silent
@end

@implementation Child
+ (void)load {
    note("Child");
    [[Temporary new] autorelease];
}
@end

@implementation Parent
+ (void)load {
    note("Parent");
}
+ (void)initialize {
    initialized++;
}
@end

__attribute__((constructor(101))) static void constructor(void) { note("constructor"); }

int main(void) {
#ifdef TEST_GNUSTEP
    // Here the compiler places the runtime's constructor, and gives it no priority.
    CHECK(strstr(test_notes, "Parent Child Parent(Category) opened Inner"));
    const char *library = strstr(test_notes, "Library");
    CHECK(library && library < strstr(test_notes, "Parent"));
#else
    CHECK_NOTES(
        "Library library-constructor Parent Child Parent(Category) opened Inner constructor");
#endif
    CHECK_EQ(initialized, 0);
    CHECK_EQ(drained, 1);
}
#endif
