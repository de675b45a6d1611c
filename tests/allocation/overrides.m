// Overrides of +alloc, +allocWithZone:, +new, -init and -dealloc run, however late they arrive.
// requires: !tsan
// plugin: CATEGORY
// plugin: ROOT_CATEGORY
// run: compiled
// run: late
// run: swizzle alloc
// run: swizzle allocWithZone:
// run: swizzle-early alloc
// run: root-category
// run: init-and-dealloc
// run: super-init added
// run: super-init swizzled
#include "spy.h"
#include <dlfcn.h>

@interface Parent : NSObject
@end
@interface Child : Parent
@end

#if defined(CATEGORY)
@implementation Parent (Late)
+ (id)alloc {
    note("category");
    return [super alloc];
}
@end
#elif defined(ROOT_CATEGORY)
@implementation NSObject (Late)
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
+ (id)allocWithZone:(struct _NSZone *)zone {
    note("root-category");
    return class_createInstance(self, 0);
}
@end
#else
@implementation Parent
@end
@implementation Child
@end

@interface Initializing : Parent
@end
@implementation Initializing
- (id)init {
    note("own");
    return [super init];
}
@end

@interface Allocating : Parent
@end
@implementation Allocating
+ (id)alloc {
    note("own");
    return class_createInstance(self, 0);
}
@end

@interface Heir : Allocating
@end
@implementation Heir
@end

@interface Zoning : Parent
@end
@implementation Zoning
+ (id)allocWithZone:(struct _NSZone *)zone {
    note("zone=%ld", (long)zone);
    return class_createInstance(self, 0);
}
@end

@interface Newing : Parent
@end
@implementation Newing
+ (id)new {
    note("own-new");
    return [super new];
}
@end

OBJC_ROOT_CLASS
@interface OtherRoot {
    Class isa;
}
@end
@implementation OtherRoot
+ (id)alloc {
    note("other");
    return _objc_rootAlloc(self);
}
+ (id)allocWithZone:(struct _NSZone *)zone {
    note("other-zone");
    return _objc_rootAllocWithZone(self, NULL);
}
@end

/// Allocates in the four ways, twice over, and checks the messages of each round.
static void check_four_ways(Class cls, const char *expected) {
    for (int round = 0; round < 2; round++) {
        [[cls alloc] release];
        note("|");
        [[[cls alloc] init] release];
        note("|");
        [[cls new] release];
        note("|");
        [[cls allocWithZone:nil] release];
        CHECK_NOTES(expected);
    }
}

// A13 to A16
static void compiled(void) {
    spy_on("+alloc");
    spy_on("+allocWithZone:");
    check_four_ways([Allocating class], "own | own | own | allocWithZone:");
    check_four_ways([Heir class], "own | own | own | allocWithZone:");
    check_four_ways([Zoning class], "alloc zone=0 | alloc zone=0 | alloc zone=0 | zone=0");
    [[Zoning allocWithZone:(struct _NSZone *)8] release];
    CHECK_NOTES("zone=8");
    check_four_ways([Newing class], "| | own-new |");
    check_four_ways([Parent class], "| | |");
    check_four_ways([Child class], "| | |");
    for (int round = 0; round < 2; round++) {
        object_dispose(objc_alloc(objc_getClass("OtherRoot")));
        CHECK_NOTES("other other-zone");
    }
}

static id added(Class cls, SEL selector) {
    note("added");
    return class_createInstance(cls, 0);
}

static id replaced(Class cls, SEL selector) {
    note("replaced");
    return class_createInstance(cls, 0);
}

// A17
static void late(void) {
    Class meta = objc_getMetaClass("Newing");
    Class leaf = objc_allocateClassPair([Newing class], "Leaf", 0);
    objc_registerClassPair(leaf);
    check_four_ways(leaf, "| | own-new |");
    CHECK(class_addMethod(meta, @selector(allocWithZone:), (IMP)added, "@@:^v"));
    check_four_ways(leaf, "added | added | own-new added | added");

    check_four_ways([Child class], "| | |");
    CHECK(dlopen("./CATEGORY.so", RTLD_NOW));
    check_four_ways([Child class], "category | category | category |");

    Class other = objc_allocateClassPair([NSObject class], "Other", 0);
    objc_registerClassPair(other);
    check_four_ways(other, "| | |");
    CHECK(!class_replaceMethod(object_getClass(other), @selector(alloc), (IMP)replaced, "@@:"));
    check_four_ways(other, "replaced | replaced | replaced |");
}

// A18
static void swizzle(const char *name, bool early) {
    if (!early) check_four_ways([Child class], "| | |");
    Method method = class_getClassMethod(objc_getClass("NSObject"), sel_registerName(name));
    IMP original = method_setImplementation(method, (IMP)replaced);
    bool zoned = strchr(name, ':');
    check_four_ways([Child class], zoned ? "replaced | replaced | replaced | replaced"
                                         : "replaced | replaced | replaced |");
    method_setImplementation(method, original);
    spy_on("+alloc");
    check_four_ways([Child class], "alloc | alloc | alloc |");
    check_four_ways([Newing class], "alloc | alloc | own-new alloc |");
}

// A18
static void root_category(void) {
    check_four_ways([Child class], "| | |");
    CHECK(dlopen("./ROOT_CATEGORY.so", RTLD_NOW));
    check_four_ways([Child class], "root-category | root-category | root-category | root-category");
}

static id noting_init(id self, SEL selector) {
    note("init");
    return self;
}

static void noting_dealloc(id self, SEL selector) {
    note("dealloc");
    _objc_rootDealloc(self);
}

// A8: the sends of -init and -dealloc are skipped only while they are NSObject's originals.
static void init_and_dealloc(void) {
    Class root = [NSObject class];
    check_four_ways([Child class], "| | |");
    class_addMethod([Parent class], @selector(init), (IMP)noting_init, "@@:");
    check_four_ways([Child class], "| init | init |");
    check_four_ways(root, "| | |");
    class_replaceMethod(root, @selector(dealloc), (IMP)noting_dealloc, "v@:");
    check_four_ways([Child class], "dealloc | init dealloc | init dealloc | dealloc");
    class_addMethod(root, @selector(otherInit), (IMP)noting_init, "@@:");
    method_exchangeImplementations(class_getInstanceMethod(root, @selector(init)),
                                   class_getInstanceMethod(root, @selector(otherInit)));
    check_four_ways(root, "dealloc | init dealloc | init dealloc | dealloc");
}

// Likewise the send of [super init].
static void super_init(bool is_added) {
    id object = [Initializing alloc];
    for (int i = 0; i < 2; i++) CHECK([object init] == object);
    CHECK_NOTES("own own");
    class_replaceMethod(is_added ? [Parent class] : [NSObject class], @selector(init),
                        (IMP)noting_init, "@@:");
    for (int i = 0; i < 2; i++) CHECK([object init] == object);
    CHECK_NOTES("own init own init");
    [object release];
}

int main(int argc, char **argv) {
    if (chosen(argv, "compiled")) compiled();
    if (chosen(argv, "late")) late();
    if (chosen(argv, "swizzle")) swizzle(argv[2], false);
    if (chosen(argv, "swizzle-early")) swizzle(argv[2], true);
    if (chosen(argv, "root-category")) root_category();
    if (chosen(argv, "init-and-dealloc")) init_and_dealloc();
    if (chosen(argv, "super-init")) super_init(strcmp(argv[2], "added") == 0);
}
#endif
