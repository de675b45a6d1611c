// Dispatch and changes among many selectors, classes and images.
#import "made.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>

#if defined(PEER_LIBOBJC2)
#include <objc/hooks.h>
#endif

enum { SENDS = 4000000 };

// The first send of each selector is not timed here; add_method times one.
static double send_each_selector(long size, bool shuffles) {
    Class cls = (__bridge Class)make_class(0);
    SEL *selectors = calloc(size, sizeof *selectors);
    for (long i = 0; i < size; i++) {
        selectors[i] = sel_registerName(numbered("method", i));
        class_addMethod(cls, selectors[i], (IMP)one, "q16@0:8");
    }
    id object = [[cls alloc] init];
    uint64_t random = 1;
    for (long i = 0; i < size; i++) {
        SEL selector = selectors[i];
        CHECK(SEND(object, selector) == 1);
        long place = shuffles ? next_random(&random) % (i + 1) : i;
        selectors[i] = selectors[place];
        selectors[place] = selector;
    }
    long sum = 0;
    double start = now_ns();
    for (long done = 0; done < SENDS; done += size)
        for (long i = 0; i < size; i++) sum += SEND(object, selectors[i]);
    CHECK(sum == SENDS);
    return (now_ns() - start) / SENDS;
}

CASE(selectors_on_a_class, "ns", 1000) { return send_each_selector(size, false); }
CASE(selectors_shuffled, "ns", 1000) { return send_each_selector(size, true); }

CASE(classes_at_a_call_site, "ns", 1000) {
    __strong id *objects = make_classes(size);
    long sum = 0;
    double start = now_ns();
    for (long done = 0; done < SENDS; done += size)
        for (long i = 0; i < size; i++) sum += [objects[i] value];
    CHECK(sum == SENDS);
    return (now_ns() - start) / SENDS;
}

#if defined(PEER_LIBOBJC2)
static IMP forwarder(__unsafe_unretained id self, SEL selector) { return (IMP)two; }
#endif

// `size` selectors, none with a method, all reach the runtime's forwarding hook.
CASE(forwarding, "ns", 10) {
#if defined(PEER_LIBOBJC2)
    __objc_msg_forward2 = (void *)forwarder;
#else
    objc_setForwardHandler((void *)two, (void *)two);
#endif
    SEL *selectors = calloc(size, sizeof *selectors);
    for (long i = 0; i < size; i++) selectors[i] = sel_registerName(numbered("absent", i));
    Item *item = [[Item alloc] init];
    long sum = 0;
    double start = now_ns();
    for (long done = 0; done < LOOK_UPS; done += size)
        for (long i = 0; i < size; i++) sum += SEND(item, selectors[i]);
    CHECK(sum == 2L * LOOK_UPS);
    return (now_ns() - start) / LOOK_UPS;
}

CASE(class_by_name, "ns", 5000) {
    make_classes(size);
    const char **names = calloc(size, sizeof *names);
    for (long i = 0; i < size; i++) names[i] = numbered("Made", i);
    double start = now_ns();
    for (long done = 0; done < LOOK_UPS; done += size)
        for (long i = 0; i < size; i++) CHECK(objc_getClass(names[i]));
    return (now_ns() - start) / LOOK_UPS;
}

CASE(absent_class, "ns", 5000) {
    make_classes(size);
    double start = now_ns();
    for (long i = 0; i < LOOK_UPS; i++) CHECK(!objc_lookUpClass("NoSuchClass"));
    return (now_ns() - start) / LOOK_UPS;
}

@protocol Base
@end
@protocol Middle <Base>
@end
@protocol Other
@end
@protocol Absent
@end
@interface Conforming : Item <Other, Middle>
@end
@implementation Conforming
@end

// One question that an included protocol answers, and one that none does.
CASE(conformance, "ns", 100000) {
    Class cls = [Conforming class];
    double start = now_ns();
    for (long i = 0; i < size; i++)
        CHECK(class_conformsToProtocol(cls, @protocol(Base)) &&
              !class_conformsToProtocol(cls, @protocol(Absent)));
    return (now_ns() - start) / size;
}

// From here on, `size` is the number of classes. Creation includes first use.
CASE(create_class, "ns", 5000) {
    double start = now_ns();
    make_classes(size);
    return (now_ns() - start) / size;
}

CASE(add_method, "ns", 5000) {
    __strong id *objects = make_classes(size);
    SEL selector = sel_registerName("added");
    double start = now_ns();
    for (long i = 0; i < size; i++) {
        class_addMethod(object_getClass(objects[i]), selector, (IMP)two, "q16@0:8");
        CHECK(SEND(objects[i], selector) == 2);
    }
    return (now_ns() - start) / size;
}

CASE(swizzle, "ns", 5000) {
    __strong id *objects = make_classes(size);
    double start = now_ns();
    for (long i = 0; i < size; i++) {
        class_replaceMethod(object_getClass(objects[i]), @selector(value), (IMP)two, "q16@0:8");
        CHECK([objects[i] value] == 2);
    }
    return (now_ns() - start) / size;
}

CASE(change_class, "ns", 5000) {
    __strong id *objects = make_classes(size);
    __unsafe_unretained Class cls = [Item class];
    double start = now_ns();
    for (long done = 0; done < LOOK_UPS; done += size)
        for (long i = 0; i < size; i++) CHECK(cls = object_setClass(objects[i], cls));
    return (now_ns() - start) / LOOK_UPS;
}

// The runner has put them in the folder PLUGINS. Each holds one class.
CASE(plugins, "us", 50) {
    double start = now_ns();
    for (long i = 0; i < size; i++) {
        char path[4096], name[32];
        snprintf(name, sizeof name, "Plugin%04ld", i);
        snprintf(path, sizeof path, "%s/%s.so", getenv("PLUGINS"), name);
        CHECK(dlopen(path, RTLD_NOW));
        CHECK([[[objc_getClass(name) alloc] init] value] == 7);
    }
    return (now_ns() - start) / size / 1000;
}
