// The reflection calls answer nil, Nil and NULL as they do on a Mac, though declared nonnull.
// flags: -Wno-nonnull
#include "test.h"

static void objects(void) {
    id object = [NSObject new];
    void *value = &value;
    CHECK(!object_getClass(nil) && !object_setClass(nil, [NSObject class]) && !object_isClass(nil));
    CHECK(!object_copy(nil, 0) && !object_dispose(nil) && !objc_destructInstance(nil));
    CHECK(!objc_constructInstance(Nil, &value) && !objc_constructInstance([NSObject class], NULL));
    CHECK(!object_getIvar(nil, NULL) && !object_getIvar(object, NULL));
    object_setIvar(object, NULL, object);
    CHECK(!object_getInstanceVariable(object, "none", &value) && !value);
    CHECK(!object_setInstanceVariable(nil, "isa", NULL) &&
          !object_setInstanceVariable(object, NULL, NULL));
    CHECK(!objc_getAssociatedObject(nil, "key"));
    objc_setAssociatedObject(nil, "key", nil, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(nil);
    CHECK_STR(object_getClassName(nil), "nil");
    [object release];
}

static void classes(void) {
    Class root = [NSObject class];
    unsigned count = 1;
    CHECK_STR(class_getName(Nil), "nil");
    CHECK(!objc_getClass(NULL) && !objc_lookUpClass(NULL) && !objc_getMetaClass(NULL));
    CHECK(!class_getSuperclass(Nil) && !class_isMetaClass(Nil) && !class_getVersion(Nil));
    CHECK(!class_getInstanceMethod(Nil, @selector(init)) && !class_getInstanceMethod(root, NULL));
    CHECK(!class_getClassMethod(Nil, @selector(new)) && !class_getClassMethod(root, NULL));
    CHECK(!class_getMethodImplementation(Nil, @selector(init)) &&
          !class_getMethodImplementation(root, NULL));
    CHECK(!class_respondsToSelector(Nil, @selector(init)) && !class_respondsToSelector(root, NULL));
    CHECK(!class_getInstanceVariable(Nil, "isa") && !class_getInstanceVariable(root, NULL));
    CHECK(!class_getClassVariable(Nil, "isa") && !class_getProperty(Nil, "x") &&
          !class_getProperty(root, NULL));
    CHECK(!class_copyIvarList(Nil, &count) && !count && !class_copyMethodList(Nil, NULL));
    CHECK(!class_copyPropertyList(Nil, NULL) && !class_copyProtocolList(Nil, NULL));
    CHECK(!class_conformsToProtocol(Nil, @protocol(NSObject)) &&
          !class_conformsToProtocol(root, nil));
    CHECK(!class_addMethod(Nil, @selector(init), (IMP)classes, "") &&
          !class_addIvar(Nil, "x", 1, 0, "c"));
    CHECK(!class_replaceMethod(Nil, @selector(init), (IMP)classes, ""));
    CHECK(!class_addProtocol(Nil, @protocol(NSObject)) && !class_addProperty(Nil, "x", NULL, 0));
    CHECK(!class_getIvarLayout(Nil) && !class_getWeakIvarLayout(Nil) && !class_getImageName(Nil));
    Class hiding = objc_allocateClassPair(root, "Hiding", 0);
    CHECK(class_addMethod(hiding, @selector(hash), NULL, NULL));
    CHECK(class_getMethodImplementation(hiding, @selector(hash)) == _objc_msgForward);
    CHECK(!objc_copyClassNamesForImage(NULL, NULL));
    class_setVersion(Nil, 1);
    class_setIvarLayout(Nil, NULL);
}

static void parts(void) {
    CHECK_STR(sel_getName(NULL), "<null selector>");
    CHECK(!sel_registerName(NULL) && !sel_isMapped(NULL));
    CHECK(!method_getName(NULL) && !method_getImplementation(NULL) &&
          !method_getTypeEncoding(NULL));
    CHECK(!method_getNumberOfArguments(NULL) && !method_copyReturnType(NULL) &&
          !method_getDescription(NULL));
    CHECK(!method_setImplementation(NULL, (IMP)parts));
    CHECK(!method_setImplementation(class_getClassMethod([NSObject class], @selector(hash)), NULL));
    CHECK(!ivar_getName(NULL) && !ivar_getTypeEncoding(NULL) && !ivar_getOffset(NULL));
    CHECK(!property_copyAttributeList(NULL, NULL) && !property_copyAttributeValue(NULL, "T"));
    CHECK_STR(protocol_getName(nil), "nil");
    protocol_addProtocol(@protocol(NSObject), nil);
    protocol_addProtocol(nil, @protocol(NSObject));
    CHECK(!protocol_conformsToProtocol(nil, @protocol(NSObject)) && protocol_isEqual(nil, nil));
    CHECK(!protocol_getMethodDescription(nil, @selector(self), YES, YES).name);
    CHECK(!protocol_copyMethodDescriptionList(nil, YES, YES, NULL) &&
          !protocol_getProperty(nil, "x", YES, YES));
    CHECK(!protocol_copyPropertyList(nil, NULL) && !protocol_copyProtocolList(nil, NULL));
}

int main(void) {
    objects();
    classes();
    parts();
}
