// B45: protocols, compiled into several images or built at run time.
// runtime: apple gnustep
// library: LIBRARY
// plugin: PLUGIN
#include "test.h"
#include <dlfcn.h>

@protocol Inner
- (int)inner;
@property int count;
@end

@protocol Outer <Inner>
+ (void)required;
@optional
- (void)optional:(NSObject *)object;
@end

#if defined(LIBRARY)
Protocol *in_library(void) { return @protocol(Outer); }
#elif defined(PLUGIN)
Protocol *in_plugin(void) { return @protocol(Outer); }
#else
Protocol *in_library(void);

@interface Adopter : NSObject <Outer>
@property int count;
@end
@implementation Adopter
- (int)inner {
    return 0;
}
+ (void)required {
}
@end

@interface Heir : Adopter
@end
@implementation Heir
@end

static void merged(void) {
    Protocol *(*in_plugin)(void) = dlsym(dlopen("./PLUGIN.so", RTLD_NOW), "in_plugin");
    Protocol *outer = objc_getProtocol("Outer");
    CHECK(outer == @protocol(Outer) && outer == in_library() && outer == in_plugin());
    CHECK(class_conformsToProtocol([Adopter class], in_plugin()));
    CHECK(class_conformsToProtocol([Adopter class], @protocol(Inner)));
#ifndef TEST_GNUSTEP
    CHECK(!class_conformsToProtocol([Heir class], outer));
#endif
    unsigned count, found = 0;
    Protocol **list = class_copyProtocolList([Adopter class], &count);
    CHECK(count == 1 && list[0] == outer && !list[1]);
    free(list);
    list = protocol_copyProtocolList(outer, &count);
    CHECK(count == 1 && list[0] == @protocol(Inner) && !list[1]);
    free(list);
    list = objc_copyProtocolList(&count);
    for (unsigned i = 0; i < count; i++) found += !strcmp(protocol_getName(list[i]), "Outer");
    CHECK_EQ(found, 1);
    free(list);
}

static void contents(void) {
    Protocol *outer = @protocol(Outer), *inner = @protocol(Inner);
    CHECK(protocol_conformsToProtocol(outer, inner) && !protocol_conformsToProtocol(inner, outer));
    CHECK(protocol_isEqual(outer, outer) && !protocol_isEqual(outer, inner));
    CHECK_STR(protocol_getMethodDescription(outer, @selector(optional:), NO, YES).types,
              "v24@0:8@16");
    CHECK(protocol_getMethodDescription(outer, @selector(required), YES, NO).name);
    CHECK(protocol_getMethodDescription(outer, @selector(inner), YES, YES).name);
    CHECK(!protocol_getMethodDescription(outer, @selector(optional:), YES, YES).name);
    unsigned count;
    CHECK(!protocol_copyMethodDescriptionList(outer, YES, YES, &count) && count == 0);
    struct objc_method_description *methods =
        protocol_copyMethodDescriptionList(inner, YES, YES, &count);
    CHECK(count == 3 && !methods[3].name);
    free(methods);
    CHECK(protocol_getProperty(outer, "count", YES, YES) &&
          !protocol_copyPropertyList(outer, NULL));
    CHECK(!protocol_copyPropertyList2(inner, NULL, YES, NO));
#ifndef TEST_GNUSTEP
    CHECK_STR(_protocol_getMethodTypeEncoding(outer, @selector(optional:), NO, YES),
              "v24@0:8@\"NSObject\"16");
    CHECK([Heir conformsToProtocol:inner] && [(id)outer isKindOfClass:[NSObject class]]);
    objc_release(outer);
    objc_release(outer);
#endif
    CHECK_STR(object_getClassName((id)outer), "Protocol");
}

static void built(void) {
    CHECK(!objc_allocateProtocol("Outer"));
    Protocol *protocol = objc_allocateProtocol("Built");
    objc_property_attribute_t attribute = {"T", "i"};
    protocol_addMethodDescription(protocol, @selector(built), "v@:", NO, NO);
    protocol_addProperty(protocol, "size", &attribute, 1, YES, YES);
    protocol_addProtocol(protocol, @protocol(Outer));
    CHECK(!objc_getProtocol("Built"));
    objc_registerProtocol(protocol);
    CHECK(objc_getProtocol("Built") == protocol);
    CHECK_STR(protocol_getMethodDescription(protocol, @selector(built), NO, NO).types, "v@:");
    CHECK_STR(property_getAttributes(protocol_getProperty(protocol, "size", YES, YES)), "Ti");
    CHECK(class_addProtocol([Heir class], protocol) && !class_addProtocol([Heir class], protocol));
    CHECK(class_conformsToProtocol([Heir class], @protocol(Inner)));
}

// Each adopts the two before it, so that there are 10^16 paths from the last to the first.
static void shared_ancestors(void) {
    enum { COUNT = 80 };
    __unsafe_unretained Protocol *line[COUNT], *aside = objc_allocateProtocol("Aside");
    protocol_addMethodDescription(aside, sel_registerName("aside"), "v@:", YES, YES);
    protocol_addProperty(aside, "aside", NULL, 0, YES, YES);
    objc_registerProtocol(aside);
    for (int i = 0; i < COUNT; i++) {
        char name[16];
        snprintf(name, sizeof name, "Line%d", i);
        line[i] = objc_allocateProtocol(name);
        for (int j = i - 1; j >= 0 && j >= i - 2; j--) protocol_addProtocol(line[i], line[j]);
        if (i == COUNT - 1) protocol_addProtocol(line[i], aside);
        objc_registerProtocol(line[i]);
    }
    __unsafe_unretained Protocol *last = line[COUNT - 1];
    CHECK(protocol_conformsToProtocol(last, line[0]) && protocol_conformsToProtocol(last, aside));
    CHECK(!protocol_conformsToProtocol(line[COUNT - 2], aside));
    CHECK_STR(protocol_getMethodDescription(last, sel_registerName("aside"), YES, YES).types,
              "v@:");
    CHECK(protocol_getProperty(last, "aside", YES, YES));
}

int main(void) {
    shared_ancestors();
    merged();
    contents();
    built();
}
#endif
