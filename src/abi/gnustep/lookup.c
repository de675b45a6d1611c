// The GNUstep ways to find a method, and the hooks that say what happens when there is none.
#include "dispatch/lookup.h"
#include "base/hooks.h"
#include "base/memory.h"
#include "base/thread.h"
#include "cached.h"
#include "dispatch/initialize.h"
#include "gnustep.h"
#include "typed_selector.h"

#include <errno.h>
#include <gnustep/objc/hooks.h>
#include <gnustep/objc/objc-gnustep.h>
#include <objc/encoding.h>
#include <objc/objc-internal.h>

static id no_proxy(id, SEL) { return nil; }

static struct objc_slot *forward_as_on_a_mac(id, SEL) {
    static struct objc_slot slot = {.method = _objc_msgForward};
    return &slot;
}

static IMP forward_through_slot(id receiver, SEL selector) {
    struct objc_slot *slot = __objc_msg_forward3(receiver, selector);
    return slot ? slot->method : NULL;
}

static IMP accept_mismatch(Class, SEL, struct objc_slot2 *found) { return found->method; }

id (*objc_proxy_lookup)(id, SEL) = no_proxy;
IMP (*__objc_msg_forward2)(id, SEL) = forward_through_slot;
struct objc_slot *(*__objc_msg_forward3)(id, SEL) = forward_as_on_a_mac;
IMP (*_objc_selector_type_mismatch2)(Class, SEL, struct objc_slot2 *) = accept_mismatch;
_Atomic(uint64_t) objc_method_cache_version = 1;

// The cache knows names alone, so a name that has several signatures stays out of it while the
// program wants to hear of mismatches.
static bool may_cache(Method method) {
    return _objc_selector_type_mismatch2 == accept_mismatch ||
           !typed_selectors_conflict(selector_key(method->name), method->types);
}

static IMP code_for(Class cls, SEL selector, Method method) {
    if (likely(_objc_selector_type_mismatch2 == accept_mismatch) || !selector->types ||
        typed_selectors_agree(selector->types, method->types))
        return method_imp(method);
    return _objc_selector_type_mismatch2(cls, selector, (struct objc_slot2 *)method);
}

static void advance_version(void) { objc_method_cache_version++; }

// Only the assembly knows how a result is returned; the lookup calls must guess from the types.
static bool returns_in_memory(SEL selector) {
    size_t size = 0;
    const char *type = selector->types ? objc_skip_type_qualifiers(selector->types) : "";
    return (*type == '{' || *type == '(') && objc_measure_type(type, &size, NULL) && size > 16;
}

// A root class need not have the methods that the runtime itself sends to count references.
static IMP default_method(const char *key) {
    if (key == known_keys.retain) return (IMP)_objc_rootRetain;
    if (key == known_keys.release) return (IMP)_objc_rootRelease;
    if (key == known_keys.autorelease) return (IMP)_objc_rootAutorelease;
    return key == known_keys.dealloc ? (IMP)object_dispose : NULL;
}

static IMP forwarding_code(id receiver, SEL selector, bool in_memory) {
    IMP imp = __objc_msg_forward2(receiver, selector);
    if (imp && imp != _objc_msgForward) return imp;
    imp = default_method(selector_key(selector));
    return imp ? imp : dispatch_forwarder(in_memory);
}

// Base sends the resolvers from its proxy hook. With no such hook, that falls to us.
static Method resolve_unless_hooked(id receiver, SEL selector) {
    if (objc_proxy_lookup != no_proxy) return NULL;
    lookup_resolve(class_of(receiver), selector);
    return lookup_method(class_of(receiver), selector, 0);
}

IMP reader_forward(id *receiver, SEL selector, bool in_memory) {
    for (id target; *receiver && (target = objc_proxy_lookup(*receiver, selector));) {
        *receiver = target;
        Method method = lookup_method(class_of(target), selector, LOOKUP_INITIALIZE);
        if (method) return method_imp(method);
    }
    Method resolved = *receiver ? resolve_unless_hooked(*receiver, selector) : NULL;
    return resolved ? method_imp(resolved) : forwarding_code(*receiver, selector, in_memory);
}

static __int128 integer_zero(void) { return 0; }
static _Complex double floating_zero(void) { return 0; }
static long double long_zero(void) { return 0; }

// The compiler clears other results itself.
static IMP code_for_nil(SEL selector) {
    const char *type = selector->types ? objc_skip_type_qualifiers(selector->types) : "";
    if (*type == 'D') return (IMP)long_zero;
    return *type == 'f' || *type == 'd' ? (IMP)floating_zero : (IMP)integer_zero;
}

static SLOW IMP miss(id *receiver, SEL selector, Class cls, void **caller) {
    return dispatch_miss(receiver, selector, cls, returns_in_memory(selector), caller);
}

FAST IMP lookup(id *receiver, SEL selector, void **caller) {
    if (unlikely(!*receiver)) return code_for_nil(selector);
    Class cls = class_of(*receiver);
    IMP imp = cached_code(cls, selector);
    return likely(imp) ? imp : miss(receiver, selector, cls, caller);
}

// The caller will pass its own receiver, so if a proxy names another, the message is forwarded.
static SLOW IMP miss_for_fixed_receiver(id receiver, SEL selector, Class cls, void **caller) {
    if (!receiver) return code_for_nil(selector);
    id target = receiver;
    IMP imp = miss(&target, selector, cls, caller);
    return target == receiver ? imp
                              : forwarding_code(receiver, selector, returns_in_memory(selector));
}

// A proxy is not asked: it would search from the receiver's own class, and find the caller again.
SLOW IMP lookup_super_slowly(id receiver, SEL selector, Class cls, void **caller) {
    if (!receiver) return code_for_nil(selector);
    if (cls && !lookup_method(cls, selector, LOOKUP_INITIALIZE))
        return forwarding_code(receiver, selector, returns_in_memory(selector));
    return miss(&receiver, selector, cls, caller);
}

HOT IMP objc_msg_lookup(id receiver, SEL selector) {
    Class cls = class_of(receiver);
    IMP imp = cached_code(cls, selector);
    return likely(imp) ? imp : miss_for_fixed_receiver(receiver, selector, cls, CALLER);
}

IMP objc_msg_lookup2(id *receiver, SEL selector) { return lookup(receiver, selector, CALLER); }

// Thread-local room is scarce, so each thread's slot is on the heap.
static thread_local struct objc_slot *thread_slot;
static pthread_key_t slot_key;

static void free_slot(void *slot) {
    thread_slot = NULL;
    free(slot);
}

FAST struct objc_slot *fill_slot(IMP imp, SEL selector, const char *types) {
    if (unlikely(!thread_slot))
        thread_arm_exit(slot_key, thread_slot = memory_zeroed(sizeof *thread_slot));
    thread_slot->method = imp;
    thread_slot->selector = selector;
    thread_slot->types = types;
    return thread_slot;
}

HOT struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector,
                                             [[maybe_unused]] id sender) {
    return fill_slot(lookup(receiver, selector, CALLER), selector, selector->types);
}

struct objc_slot *objc_slot_lookup_super(struct objc_super *super, SEL selector) {
    return fill_slot(objc_msg_lookup_super(super, selector), selector, selector->types);
}

// The version is read first, so that a change during the search makes the slot look stale.
struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *version) {
    if (version) *version = objc_method_cache_version;
    return cls && selector ? (struct objc_slot2 *)lookup_method(cls, selector, 0) : NULL;
}

struct objc_slot *objc_get_slot(Class cls, SEL selector) {
    Method method = (Method)objc_get_slot2(cls, selector, NULL);
    return method ? fill_slot(method_imp(method), selector, method->types) : NULL;
}

struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector, uint64_t *version) {
    IMP imp = lookup(receiver, selector, CALLER);
    struct objc_slot2 *slot = objc_get_slot2(class_of(*receiver), selector, version);
    if (slot && slot->method == imp) return slot;
    if (version) *version = 0;
    return (struct objc_slot2 *)&fill_slot(imp, selector, selector->types)->method;
}

void objc_send_initialize(id object) {
    Class cls = class_of(object);
    if (cls) class_initialize(cls);
}

int objc_registerTracingHook([[maybe_unused]] SEL selector,
                             [[maybe_unused]] objc_tracing_hook hook) {
    return ENOTSUP;
}

void lookup_start(void) {
    slot_key = thread_exit_key(free_slot);
    hooks.may_cache = may_cache;
    hooks.code_for = code_for;
    hooks.methods_changed = advance_version;
}
