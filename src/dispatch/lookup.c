// What happens when the cache has no answer: realize, initialize, search, resolve, remember.
#include "dispatch/lookup.h"

#include "base/fatal.h"
#include "base/hooks.h"
#include "base/probe.h"
#include "dispatch/initialize.h"

static void ask_resolver(Class receiver, SEL resolver, SEL selector) {
    if (lookup_method(class_meta(receiver), resolver, LOOKUP_INITIALIZE))
        send_question((id)receiver, resolver, selector);
}

// What a resolver answers does not matter: only whether it added the method.
void lookup_resolve(Class cls, SEL selector) {
    if (class_flags(cls) & CLASS_META) {
        ask_resolver(class_rw(cls)->nonmeta, selectors.resolveClassMethod, selector);
        if (lookup_method(cls, selector, 0)) return;
    }
    ask_resolver(cls, selectors.resolveInstanceMethod, selector);
}

static Method search_and_remember(Class cls, const char *key, bool is_last_chance) {
    classes_lock();
    Method method = members_find_method(cls, key);
    bool is_cacheable = method ? !hooks.may_cache || hooks.may_cache(method) : is_last_chance;
    if (is_cacheable && class_flags(cls) & CLASS_INITIALIZED)
        cache_insert(cls, key, method ? method : (Method)BUCKET_NO_METHOD);
    classes_unlock();
    return method;
}

SLOW Method lookup_slowly(Class cls, SEL selector, unsigned how) {
    const char *key = selector_key(selector);
    struct class_rw *rw = class_realized(cls);
    if (sanitizer_watches_threads()) {
        Method cached = cache_find(cache_of(cls), key);
        if (cached) sanitizer_acquire(rw->nonmeta);
        if (cached) return (uintptr_t)cached == BUCKET_NO_METHOD ? NULL : cached;
    }
    if (how & LOOKUP_INITIALIZE) class_initialize(cls);
    Method method = search_and_remember(cls, key, !ABI_SENDS_RESOLVERS);
    if (method || !ABI_SENDS_RESOLVERS || !(how & LOOKUP_RESOLVE)) return method;
    lookup_resolve(cls, selector);
    return search_and_remember(cls, key, true);
}

static void check_receiver(id receiver, SEL selector, Class cls) {
    if (!selector) fatal("a null selector was sent to %p", (void *)receiver);
    if (!cls)
        fatal("-%s sent to %p, which has no class: %s", selector_key(selector), (void *)receiver,
              is_tagged(receiver) ? "its tag is not registered" : "a superclass is missing");
    if (cls == &freed_class) sanitizer_report_freed(receiver);
    if (cls == &freed_class)
        fatal("-%s sent to %p, which was deallocated; run with OBJC_ZOMBIES=YES to learn more",
              selector_key(selector), (void *)receiver);
}

__attribute__((used)) IMP dispatch_miss(id *receiver, SEL selector, Class cls,
                                        bool returns_in_memory, [[maybe_unused]] void **caller) {
    check_receiver(*receiver, selector, cls);
    PROBE_SEND(*receiver, cls, selector, *caller, caller + 1);
    PROBE(PROBE_LOOKUP, cls, selector, cache_find(&cls->cache, selector_key(selector)) != NULL);
    Method method = lookup_method(cls, selector, LOOKUP_INITIALIZE | LOOKUP_RESOLVE);
    if (!method && hooks.unrecognized) hooks.unrecognized(*receiver, selector);
    IMP imp = !method          ? reader_forward(receiver, selector, returns_in_memory)
              : hooks.code_for ? hooks.code_for(cls, selector, method)
                               : method_imp(method);
    PROBE(PROBE_IMP, cls, selector, imp);
    return imp;
}
