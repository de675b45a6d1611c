// Classes and names that the cases make at run time.
#pragma once

#import "case.h"

#include <stdio.h>

#if defined(PEER_OBJFW)
#define SEND(object, selector)                                                                     \
    ((long (*)(id, SEL))objc_msg_lookup(object, selector))(object, selector)
#else
#include <objc/message.h>
#define SEND(object, selector) ((long (*)(id, SEL))objc_msgSend)(object, selector)
#endif

enum { LOOK_UPS = 1000000 };

static inline long one(__unsafe_unretained id self, SEL selector) { return 1; }
static inline long two(__unsafe_unretained id self, SEL selector) { return 2; }

// Not every runtime copies a name, so these are never freed.
static inline const char *numbered(const char *prefix, long number) {
    char *name;
    CHECK(asprintf(&name, "%s%ld", prefix, number) > 0);
    return name;
}

// Not a Class, which ARC would retain and release: ObjFW counts those as it does objects.
static inline void *make_class(long number) {
    Class cls = objc_allocateClassPair([Item class], numbered("Made", number), 0);
    CHECK(class_addMethod(cls, @selector(value), (IMP)one, "q16@0:8"));
    objc_registerClassPair(cls);
    return (__bridge void *)cls;
}

// One instance of each of `count` new classes, each sent a message.
static inline __strong id *make_classes(long count) {
    __strong id *objects = NEW_OBJECTS(count);
    for (long i = 0; i < count; i++)
        CHECK([objects[i] = [[(__bridge Class)make_class(i) alloc] init] value] == 1);
    return objects;
}
