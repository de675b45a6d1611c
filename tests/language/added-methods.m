// Methods that are added one by one keep their code, types and order, also when a category arrives
// among them, and go with their class.
// runtime: apple gnustep
// plugin: LATE
#include "test.h"
#include <dlfcn.h>

@interface Host : NSObject
@end

#ifdef LATE
@implementation Host (Late)
- (long)first {
    return -1;
}
- (long)second {
    return -2;
}
@end

#else
@implementation Host
@end

enum { METHODS = 300, BEFORE_CATEGORY = 150 };

static long own_number(id self, SEL selector) { return atol(sel_getName(selector) + 1); }

static SEL selector_of(int number) {
    char name[16];
    snprintf(name, sizeof name, "m%d", number);
    return sel_registerName(name);
}

// Of several lengths. The buffer is reused, so the runtime must copy it.
static const char *types_of(int number) {
    static char types[32];
    snprintf(types, sizeof types, "q%d@0:8", number * number * number);
    return types;
}

static void add(Class cls, int from, int to) {
    for (int i = from; i < to; i++)
        CHECK(class_addMethod(cls, selector_of(i), (IMP)own_number, types_of(i)));
}

static long ask(id object, SEL selector) {
    return ((long (*)(id, SEL))objc_msgSend)(object, selector);
}

static void check(Class cls, unsigned others) {
    id object = [cls new];
    unsigned count;
    Method *methods = class_copyMethodList(cls, &count);
    CHECK_EQ(count, METHODS + others);
    for (int i = 0; i < METHODS; i++) {
        Method method = methods[METHODS - 1 - i + (i < BEFORE_CATEGORY ? others : 0)];
        CHECK(method == class_getInstanceMethod(cls, selector_of(i)));
        CHECK_STR(method_getTypeEncoding(method), types_of(i));
        CHECK_EQ(ask(object, selector_of(i)), i);
    }
    free(methods);
    [object release];
}

int main(void) {
    add([Host class], 0, BEFORE_CATEGORY);
    CHECK(dlopen("./LATE.so", RTLD_NOW));
    add([Host class], BEFORE_CATEGORY, METHODS);
    check([Host class], 2);
    Host *host = [Host new];
    CHECK_EQ(ask(host, @selector(first)), -1);
    CHECK_EQ(ask(host, @selector(second)), -2);
    [host release];

    Class made = objc_allocateClassPair([NSObject class], "Made", 0);
    add(made, 0, METHODS);
    objc_registerClassPair(made);
    check(made, 0);
    objc_disposeClassPair(made);
}
#endif
