// B44: reading the methods, ivars, properties and selectors of compiled classes.
// runtime: apple gnustep
#include "test.h"

typedef struct {
    double x, y;
} Point;

@interface Shape : NSObject {
    int sides;
    Point origin;
}
@property(nonatomic, copy, getter=title) id name;
@property(readonly) int sides;
@property(class, readonly) int made;
@end
@implementation Shape
@synthesize sides;
+ (int)made {
    return 0;
}
- (Point)move:(Point)by times:(int)count label:(const char *)label {
    return origin;
}
@end

@interface Bare : Shape
@end
@implementation Bare
@end

static void lists(void) {
    unsigned count = 9;
    CHECK(!class_copyIvarList([Bare class], &count) && count == 0);
    CHECK(!class_copyMethodList([Bare class], (count = 9, &count)) && count == 0);
    CHECK(!class_copyPropertyList([Bare class], (count = 9, &count)) && count == 0);
    CHECK(!class_copyProtocolList([Bare class], (count = 9, &count)) && count == 0);

    Ivar *ivars = class_copyIvarList([Shape class], &count);
    CHECK(count == 3 && !ivars[3] && ivars[1] == class_getInstanceVariable([Bare class], "origin"));
    for (int i = 0; i < 3; i++)
        note("%s:%s:%td", ivar_getName(ivars[i]), ivar_getTypeEncoding(ivars[i]),
             ivar_getOffset(ivars[i]));
    CHECK(strstr(test_notes, "sides:i:8 origin:{?=") && strstr(test_notes, ":16 _name:@:32"));
    free(ivars);
    Method *methods = class_copyMethodList([Shape class], &count);
    CHECK(count == 4 && !methods[4]);
    free(methods);
    objc_property_t *properties = class_copyPropertyList([Shape class], &count);
    CHECK(count == 2 && !properties[2]);
    free(properties);
}

static void method_types(void) {
    Method method = class_getInstanceMethod([Bare class], @selector(move:times:label:));
    CHECK_STR(sel_getName(method_getName(method)), "move:times:label:");
    CHECK_STR(method_getTypeEncoding(method), "{?=dd}44@0:8{?=dd}16i32r*36");
    CHECK_EQ(method_getNumberOfArguments(method), 5);
    char *result = method_copyReturnType(method), *last = method_copyArgumentType(method, 4);
    CHECK(!strcmp(result, "{?=dd}") && !strcmp(last, "r*") && !method_copyArgumentType(method, 5));
    free(result);
    free(last);
    char buffer[8] = "xxxxxxx";
    method_getReturnType(method, buffer, 3);
    CHECK_STR(buffer, "{?=xxxx");
    method_getArgumentType(method, 3, buffer, 5);
    CHECK(memcmp(buffer, "i\0\0\0\0xx", 8) == 0);
    method_getArgumentType(method, 9, buffer, 5);
    CHECK_STR(buffer, "");
    CHECK(class_getClassMethod([Bare class], @selector(made)));
    CHECK(!class_getInstanceMethod([Bare class], @selector(made)));
#ifndef TEST_GNUSTEP
    CHECK(method_getDescription(method)->name == @selector(move:times:label:));
    CHECK_STR(method_getDescription(method)->types, method_getTypeEncoding(method));
#endif
}

static void check_attribute(objc_property_t property, const char *name, const char *expected) {
    char *value = property_copyAttributeValue(property, name);
    expected ? CHECK_STR(value, expected) : CHECK(!value);
    free(value);
}

static void properties(void) {
    objc_property_t name = class_getProperty([Bare class], "name");
    CHECK_STR(property_getName(name), "name");
    CHECK_STR(property_getAttributes(name), "T@,C,N,Gtitle,V_name");
    check_attribute(name, "G", "title");
    check_attribute(name, "C", "");
    check_attribute(name, "R", NULL);
    unsigned count;
    objc_property_attribute_t *list = property_copyAttributeList(name, &count);
    CHECK(count == 5 && !strcmp(list[4].name, "V") && !strcmp(list[4].value, "_name"));
    CHECK(class_getProperty(objc_getMetaClass("Bare"), "made") &&
          !class_getProperty([Bare class], "made"));

    CHECK(class_addProperty([Bare class], "added", list, count));
    CHECK(!class_addProperty([Bare class], "added", list, count));
    CHECK_STR(property_getAttributes(class_getProperty([Bare class], "added")),
              "T@,C,N,Gtitle,V_name");
    free(list);
    objc_property_attribute_t changed[] = {{"T", "i"}, {"long name", "value"}};
    class_replaceProperty([Bare class], "added", changed, 2);
    check_attribute(class_getProperty([Bare class], "added"), "T", "i");
    check_attribute(class_getProperty([Bare class], "added"), "long name", "value");

    // Replacing it again and again takes no more memory.
    objc_property_t added = class_getProperty([Bare class], "added");
    const char *first = property_getAttributes(added);
    class_replaceProperty([Bare class], "added", changed, 1);
    CHECK_STR(property_getAttributes(added), "Ti");
    class_replaceProperty([Bare class], "added", changed, 2);
    CHECK(property_getAttributes(added) == first);
}

static void names(void) {
    char text[] = "made:up:";
    SEL selector = sel_registerName(text);
    text[0] = 0;
    CHECK_STR(sel_getName(selector), "made:up:");
    CHECK(sel_getUid("made:up:") == selector && sel_isEqual(sel_getUid("title"), @selector(title)));
    CHECK(class_isMetaClass(object_getClass([Bare class])) && !class_isMetaClass([Bare class]));
    class_setVersion([Bare class], 7);
    CHECK(class_getVersion([Bare class]) == 7 && class_getVersion([Shape class]) == 0);
#ifndef TEST_GNUSTEP
    CHECK_EQ(class_getVersion(objc_getMetaClass("Bare")), 7);
    CHECK(sel_isMapped(selector) && !sel_isMapped((SEL) "made:up:"));
    CHECK(sel_lookUpByName("made:up:") == selector && !sel_lookUpByName("never:seen:"));
    CHECK_STR((const char *)(void *)selector, "made:up:");
#endif
}

int main(void) {
    lists();
    method_types();
    properties();
    names();
}
