// When allocation sends messages, and when it skips them.
// requires: !tsan
#include "spy.h"

@interface Base : NSObject
@end
@implementation Base
+ (void)initialize {
    note("initialize:%s", class_getName(self));
}
@end

@interface Fresh : Base
@end
@implementation Fresh
@end

@interface Warmed : Base
@end
@implementation Warmed
@end

@interface Untouched : Base
@end
@implementation Untouched
@end

@interface Eager : NSObject
@end
@implementation Eager
+ (void)initialize {
    [[self alloc] release];
    [[self alloc] release];
    note("initialized");
}
@end

static id init_result;

@interface Swapping : NSObject
@end
@implementation Swapping
- (id)init {
    note("init");
    [self release];
    return init_result;
}
@end

// A3, A4, A5: the first allocation is a message, and later ones are not.
static void first_and_later_use(void) {
    [[Fresh alloc] release];
    CHECK_NOTES("initialize:Base initialize:Fresh alloc");
    [[Fresh alloc] release];
    [[Fresh allocWithZone:nil] release];
    [[[Fresh alloc] init] release];
    [[Base alloc] release];
    [[NSObject alloc] release];
    CHECK_NOTES("");

    [Warmed hash];
    CHECK_NOTES("initialize:Warmed");
    [[Warmed alloc] release];
    CHECK_NOTES("");
}

// A3, A6: the shortcut stays shut until +initialize has returned.
static void inside_initialize(void) {
    [Eager hash];
    CHECK_NOTES("alloc allocWithZone: alloc allocWithZone: initialized");
    [[Eager alloc] release];
    CHECK_NOTES("");
}

// A8, A9, A15: -init's result comes back whatever it is, and a custom -init keeps the shortcut.
static void init_results(void) {
    [Swapping hash];
    CHECK(objc_alloc_init([Swapping class]) == nil);
    init_result = [NSObject alloc];
    CHECK(objc_alloc_init([Swapping class]) == init_result);
    CHECK([Swapping new] == init_result);
    CHECK_NOTES("init init new init");

    uintptr_t isa = *(uintptr_t *)init_result;
    CHECK([init_result init] == init_result);
    CHECK(_objc_rootInit(init_result) == init_result);
    CHECK_EQ(*(uintptr_t *)init_result, isa);
    CHECK(SEND(id, [Fresh class], "init") == [Fresh class]);
    [init_result release];
}

static Class subclass(const char *name) {
    Class cls = objc_allocateClassPair(objc_getClass("NSObject"), name, 0);
    objc_registerClassPair(cls);
    return cls;
}

// A10: objc_opt_new sends +new to a class that is not initialized, or overrides a core method.
static void new_shortcut(void) {
    [[Fresh new] release];
    CHECK_NOTES("new");
    Class plain = subclass("Plain");
    [objc_opt_new(plain) release];
    CHECK_NOTES("new");
    [objc_opt_new(plain) release];
    CHECK_NOTES("");

    const char *core[] = {"new", "self", "class", "isKindOfClass:", "respondsToSelector:"};
    for (int i = 0; i < 5; i++) {
        Class cls = subclass(core[i]);
        SEL selector = sel_registerName(core[i]);
        [cls hash];
        IMP inherited = class_getMethodImplementation(object_getClass(cls), selector);
        CHECK(class_addMethod(object_getClass(cls), selector, inherited, "@@:"));
        [objc_opt_new(cls) release];
        CHECK_NOTES("new");
    }
}

// A11, A12
static void nil_and_silent(void) {
    CHECK(!objc_alloc(Nil) && !objc_allocWithZone(Nil));
    CHECK(!objc_alloc_init(Nil) && !objc_opt_new(Nil) && !class_createInstance(Nil, 0));
    id object = class_createInstance(objc_getClass("Untouched"), 0);
    CHECK_STR(object_getClassName(object), "Untouched");
    object_dispose(object);
    CHECK_NOTES("");
}

int main(void) {
    spy_on("+alloc");
    spy_on("+allocWithZone:");
    spy_on("+new");
    first_and_later_use();
    inside_initialize();
    init_results();
    new_shortcut();
    nil_and_silent();

    // A8: the sends of -init and -dealloc are skipped only while no one could tell.
    spy_on("-init");
    spy_on("-dealloc");
    [[[Fresh alloc] init] release];
    CHECK_NOTES("init dealloc");
}
