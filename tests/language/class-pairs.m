// B42: classes built, changed and destroyed at run time.
// runtime: apple gnustep
#include "test.h"

@interface Left : NSObject
@end
@implementation Left
- (int)side {
    return 1;
}
+ (int)side {
    return 10;
}
@end

@interface Right : NSObject
@end
@implementation Right
- (int)side {
    return 2;
}
+ (int)side {
    return 20;
}
@end

static int three(id self, SEL selector) { return 3; }

static void ivars(void) {
    Class cls = objc_allocateClassPair([Left class], "Built", 24);
    CHECK(class_addIvar(cls, "small", 1, 0, "c") && class_addIvar(cls, "wide", 16, 4, "D"));
    CHECK(!class_addIvar(cls, "small", 1, 0, "c"));
    CHECK(!class_addIvar(object_getClass(cls), "meta", 1, 0, "c"));
    CHECK(objc_getClass("Built") == Nil);
    objc_registerClassPair(cls);
    CHECK(!class_addIvar(cls, "late", 1, 0, "c") &&
          !class_addIvar([Left class], "late", 1, 0, "c"));
    CHECK(objc_getClass("Built") == cls && objc_getMetaClass("Built") == object_getClass(cls));
    CHECK(!objc_allocateClassPair([Left class], "Built", 0) &&
          !objc_allocateClassPair(Nil, "Left", 0));
    CHECK_EQ(ivar_getOffset(class_getInstanceVariable(cls, "small")), 8);
    CHECK_EQ(ivar_getOffset(class_getInstanceVariable(cls, "wide")), 16);
    CHECK_EQ(class_getInstanceSize(cls), 32);
    CHECK(!class_getImageName(cls));
    for (int i = 0; i < 24; i++) CHECK_EQ(((char *)object_getIndexedIvars(cls))[i], 0);
    memset(object_getIndexedIvars(cls), 0xff, 24);
    CHECK_EQ([cls side], 10);
}

// A name, and perhaps an address, is used again; nothing of the old class may show.
static void disposal(void) {
    for (int round = 0; round < 200; round++) {
        char name[] = "Passing";
        Class cls = objc_allocateClassPair(round % 2 ? [Right class] : [Left class], name, 0);
        name[0] = 0;
        if (round % 3 == 0) class_addMethod(cls, @selector(side), (IMP)three, "i@:");
        objc_registerClassPair(cls);
        CHECK(objc_getClass("Passing") == cls && !objc_getAssociatedObject(cls, "key"));
        objc_setAssociatedObject(cls, "key", cls, OBJC_ASSOCIATION_ASSIGN);
        id object = [cls new];
        CHECK_EQ([(Left *)object side], round % 3 ? 1 + round % 2 : 3);
        [object release];
        objc_disposeClassPair(cls);
        CHECK(objc_getClass("Passing") == Nil);
    }
    objc_disposeClassPair(objc_allocateClassPair([Left class], "Passing", 0));
    CHECK(class_addMethod([Left class], @selector(afterwards), (IMP)three, "i@:"));
}

static void new_root(void) {
    Class root = objc_allocateClassPair(Nil, "NewRoot", 0), meta = object_getClass(root);
    class_addMethod(root, @selector(side), (IMP)three, "i@:");
    class_addMethod(meta, @selector(initialize), (IMP)three, "v@:");
    objc_registerClassPair(root);
    CHECK(!class_getSuperclass(root) && class_getSuperclass(meta) == root);
    CHECK(object_getClass(meta) == meta && class_getInstanceSize(root) == 8);
    CHECK_EQ([root side], 3);
}

static void new_superclass(void) {
    Class cls = objc_allocateClassPair([Left class], "Moving", 0);
    objc_registerClassPair(cls);
    Class child = objc_allocateClassPair(cls, "MovingChild", 0);
    objc_registerClassPair(child);
    Left *object = [child new];
    CHECK([object side] == 1 && [child side] == 10);
    CHECK(class_setSuperclass(cls, [Right class]) == [Left class]);
    CHECK([object side] == 2 && [child side] == 20 && [object isKindOfClass:[Right class]]);
    class_replaceMethod([Right class], @selector(side), (IMP)three, "i@:");
    CHECK_EQ([object side], 3);
    [object release];
}

#ifndef TEST_GNUSTEP
static void duplicate(void) {
    Class copy = objc_duplicateClass([Left class], "LeftCopy", 0);
    CHECK(objc_getClass("LeftCopy") == copy &&
          object_getClass(copy) == object_getClass([Left class]));
    Left *object = [copy new], *original = [Left new];
    CHECK([object side] == 1 && ![object isKindOfClass:[Left class]]);
    CHECK(method_getTypeEncoding(class_getInstanceMethod(copy, @selector(side))) ==
          method_getTypeEncoding(class_getInstanceMethod([Left class], @selector(side))));
    class_replaceMethod(copy, @selector(side), (IMP)three, "i@:");
    CHECK([object side] == 3 && [original side] == 1);
    [object release];
    [original release];
}

static void in_bulk(void) {
    SEL names[] = { @selector(side), @selector(fresh) };
    IMP code[] = {(IMP)three, (IMP)three};
    const char *types[] = {"i@:", "i@:"};
    uint32_t failures;
    Class meta = objc_getMetaClass("Left");
    SEL *failed = class_addMethodsBulk(meta, names, code, types, 2, &failures);
    CHECK(failures == 1 && failed[0] == names[0] && failed[1] == NULL);
    CHECK([Left side] == 10 && SEND(int, [Left class], "fresh") == 3);
    free(failed);
    class_replaceMethodsBulk(meta, names, code, types, 2);
    CHECK_EQ([Left side], 3);

    id objects[3];
    CHECK_EQ(class_createInstances([Left class], 8, objects, 3), 3);
    for (int i = 0; i < 3; i++)
        CHECK([(Left *)objects[i] side] == 1 && !object_dispose(objects[i]));
}
#endif

int main(void) {
    ivars();
    disposal();
    new_root();
    new_superclass();
#ifndef TEST_GNUSTEP
    duplicate();
    in_bulk();
#endif
}
