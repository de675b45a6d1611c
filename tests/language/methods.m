// Categories, and adding, replacing, exchanging and resolving methods.
// runtime: apple gnustep
// plugin: LATE
#include "test.h"
#include <dlfcn.h>
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@interface Parent : NSObject
@end
@interface Child : Parent
@end

#ifdef LATE
@implementation Parent (Late)
- (int)winner {
    return 4;
}
- (int)arrivesLate {
    return 5;
}
@end
#else
@implementation Parent
- (int)winner {
    return 1;
}
- (int)left {
    return 10;
}
- (int)right {
    return 20;
}
@end
@implementation Parent (First)
- (int)winner {
    return 2;
}
@end
@implementation Parent (Second)
- (int)winner {
    return 3;
}
@end
@implementation Child
@end

@implementation NSObject (Root)
- (int)rootMethod {
    return 6;
}
@end

static int seven(id self, SEL selector) { return 7; }
static int eight(id self, SEL selector) { return 8; }

// B12, B13
static void categories(id child) {
    CHECK_EQ(SEND(int, child, "winner"), 3);
    CHECK(![child respondsToSelector:@selector(arrivesLate)]);
    class_getMethodImplementation([Child class], @selector(arrivesLate));
    CHECK(dlopen("./LATE.so", RTLD_NOW));
    CHECK_EQ(SEND(int, child, "winner"), 4);
    CHECK_EQ(SEND(int, child, "arrivesLate"), 5);

    Method *methods = class_copyMethodList([Parent class], NULL);
    for (Method *method = methods; *method; method++)
        if (sel_isEqual(method_getName(*method), @selector(winner)))
            note("%d", ((int (*)(id, SEL))method_getImplementation(*method))(child, NULL));
    CHECK_NOTES("4 3 2 1");
    free(methods);
}

// B13, B14
static void add_and_replace(id parent, id child) {
    CHECK(![child respondsToSelector:@selector(added)]);
    CHECK(class_addMethod([Parent class], @selector(added), (IMP)seven, "i@:"));
    CHECK(!class_addMethod([Parent class], @selector(added), (IMP)eight, "i@:"));
    CHECK_EQ(SEND(int, child, "added"), 7);
    CHECK(class_addMethod([Child class], @selector(added), (IMP)eight, "i@:"));
    CHECK(SEND(int, child, "added") == 8 && SEND(int, parent, "added") == 7);

    CHECK(class_replaceMethod([Child class], @selector(winner), (IMP)seven, "i@:") == NULL);
    CHECK(SEND(int, child, "winner") == 7 && SEND(int, parent, "winner") == 4);
    CHECK(class_replaceMethod([Child class], @selector(winner), (IMP)eight, "i@:") == (IMP)seven);
    CHECK_EQ(SEND(int, child, "winner"), 8);
}

// B15
static void exchange(id parent, id child) {
    Method left = class_getInstanceMethod([Child class], @selector(left));
    Method right = class_getInstanceMethod([Child class], @selector(right));
    CHECK_EQ(SEND(int, parent, "left") + SEND(int, child, "left") + SEND(int, child, "right"), 40);
    method_exchangeImplementations(left, right);
    method_exchangeImplementations(left, class_getInstanceMethod([Child class], @selector(none)));
    method_exchangeImplementations(class_getInstanceMethod([Child class], @selector(none)), right);
    CHECK(SEND(int, parent, "left") == 20 && SEND(int, child, "left") == 20);
    CHECK_EQ(SEND(int, child, "right"), 10);
    IMP old = method_setImplementation(right, (IMP)seven);
    CHECK(SEND(int, child, "right") == 7 && ((int (*)(id, SEL))old)(child, NULL) == 10);
}

static void *add_elsewhere(void *selector) {
    class_addMethod(objc_getClass("Resolving"), selector, (IMP)seven, "i@:");
    return NULL;
}

@interface Resolving : NSObject
@end
@implementation Resolving
+ (void)initialize {
    note("initialize");
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note("-%s", sel_getName(selector));
    if (!sel_isEqual(selector, @selector(denied))) return YES;
    join_thread(start_thread(add_elsewhere, selector));
    return NO;
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    note("+%s", sel_getName(selector));
    if (sel_isEqual(selector, @selector(viaRoot))) return NO;
    return class_addMethod(object_getClass(self), selector, (IMP)eight, "i@:");
}
@end

static BOOL resolve_for_root(Class cls, SEL command, SEL selector) {
    note("root:%s", class_isMetaClass(cls) ? "meta" : "class");
    return class_addMethod([NSObject class], selector, (IMP)seven, "i@:");
}

// B16, B17, B20
static void resolvers(void) {
    id object = class_createInstance(objc_getClass("Resolving"), 0);
    CHECK(SEND(int, object, "denied") == 7 && SEND(int, object, "denied") == 7);
    CHECK_NOTES("initialize -denied");
    CHECK_EQ(SEND(int, [Resolving class], "classMethod"), 8);
    CHECK_NOTES("+classMethod");
    CHECK_EQ(SEND(int, [Child class], "rootMethod"), 6);
#ifndef TEST_GNUSTEP
    for (int i = 0; i < 2; i++)
        CHECK(class_getMethodImplementation([Resolving class], @selector(promised)) ==
              _objc_msgForward);
    CHECK_NOTES("-promised");
    class_replaceMethod(objc_getMetaClass("NSObject"), @selector(resolveInstanceMethod:),
                        (IMP)resolve_for_root, "c@::");
    CHECK_EQ(SEND(int, [Resolving class], "viaRoot"), 7);
    CHECK_NOTES("+viaRoot root:meta");
#else
    (void)resolve_for_root;
#endif
    CHECK(class_getInstanceMethod([Resolving class], @selector(promised)) == NULL);
    object_dispose(object);
}

int main(void) {
    id parent = [Parent new], child = [Child new];
    categories(child);
    add_and_replace(parent, child);
    exchange(parent, child);
    resolvers();
    [parent release];
    [child release];
}
#endif
