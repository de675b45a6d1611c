// Makes NSObject's own methods note each message that reaches them, without the runtime taking
// them for overrides. A shortcut that skips the message then shows as a missing note.
#ifndef TEST_SPY_H
#define TEST_SPY_H

#include "test.h"

static struct {
    SEL selector;
    IMP original;
} spied[16];

static inline id spy(id self, SEL selector, void *argument) {
    note("%s", sel_getName(selector));
    int i = 0;
    while (spied[i].selector != selector) i++;
    return ((id(*)(id, SEL, void *))spied[i].original)(self, selector, argument);
}

/// `name` is "+method" or "-method", and takes one argument at most.
static inline void spy_on(const char *name) {
    static int count;
    Class cls = name[0] == '+' ? objc_getMetaClass("NSObject") : objc_getClass("NSObject");
    spied[count].selector = sel_registerName(name + 1);
    Method method = class_getInstanceMethod(cls, spied[count].selector);
    spied[count++].original = method_getImplementation(method);
    _method_setImplementationRawUnsafe(method, (IMP)spy);
    _objc_flush_caches(Nil);
}

#endif
