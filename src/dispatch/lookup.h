// Finding the method for a message, and sending messages from C.
#pragma once

#include "base/entry.h"
#include "model/cache.h"
#include "model/members.h"
#include "model/selector.h"

#include <objc/message.h>

enum { LOOKUP_INITIALIZE = 1, LOOKUP_RESOLVE = 2 };

Method lookup_slowly(Class cls, SEL selector, unsigned how);

// The method that instances of `cls` run, or null. No lock may be held.
FAST Method lookup_method(Class cls, SEL selector, unsigned how) {
    // Under TSan this cache is always empty. Only an initialized class has anything in it.
    Method method = cache_find(&cls->cache, selector_key(selector));
    if (unlikely(!method)) return lookup_slowly(cls, selector, how);
    return (uintptr_t)method == BUCKET_NO_METHOD ? NULL : method;
}

// Sends +resolveInstanceMethod: or +resolveClassMethod:, if the class has it.
void lookup_resolve(Class cls, SEL selector);

// The code that forwards a message.
FAST IMP dispatch_forwarder([[maybe_unused]] bool returns_in_memory) {
#ifdef __x86_64__
    if (returns_in_memory) return _objc_msgForward_stret;
#endif
    return _objc_msgForward;
}

// What ends a message that nothing handles.
[[noreturn]] void dispatch_unrecognized(id receiver, SEL selector);

void objc_msgSend_near(void);

// gcc warns if a call casts the name itself.
FAST IMP send_function(void) { return NEAREST(objc_msgSend); }

FAST id send_message(id receiver, SEL selector) {
    return ((id(*)(id, SEL))send_function())(receiver, selector);
}

FAST id send_message_with(id receiver, SEL selector, const void *argument) {
    return ((id(*)(id, SEL, const void *))send_function())(receiver, selector, argument);
}

FAST void send_void_message(id receiver, SEL selector) {
    ((void (*)(id, SEL))send_function())(receiver, selector);
}

// A class that keeps its own count and a raw isa, as Swift's and libdispatch's do, may skip the
// runtime's clean-up. It can ask to be told, by having the method, when it no longer may.
FAST void notify_if_self_counting(id object, SEL selector) {
    uintptr_t isa = isa_load(object);
    if (!ABI_PACKS_ISA || likely(isa_is_packed(isa))) return;
    if (class_flags(isa_class(isa)) & (CLASS_DEFAULT_RR | CLASS_META)) return;
    if (lookup_method(isa_class(isa), selector, LOOKUP_INITIALIZE))
        send_void_message(object, selector);
}

FAST BOOL send_question(id receiver, SEL selector, const void *argument) {
    return ((BOOL(*)(id, SEL, const void *))send_function())(receiver, selector, argument);
}
