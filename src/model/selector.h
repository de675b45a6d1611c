// Selectors. Each name has one key: the first pointer under which the name was registered.
#pragma once

#include "abi.h"
#include "arch/send.h"
#include "base/lock.h"

// The selectors that the runtime sends or watches, each with its override group (overrides.h).
// clang-format off
#define KNOWN_SELECTORS(KNOWN) \
    KNOWN(alloc, "alloc", GROUP_AWZ) \
    KNOWN(allocWithZone, "allocWithZone:", GROUP_AWZ) \
    KNOWN(retain, "retain", GROUP_RR) \
    KNOWN(release, "release", GROUP_RR) \
    KNOWN(autorelease, "autorelease", GROUP_RR) \
    KNOWN(retainCount, "retainCount", GROUP_RR) \
    KNOWN(tryRetain, "_tryRetain", GROUP_RR) \
    KNOWN(isDeallocating, "_isDeallocating", GROUP_RR) \
    KNOWN(allowsWeakReference, "allowsWeakReference", GROUP_RR) \
    KNOWN(retainWeakReference, "retainWeakReference", GROUP_RR) \
    KNOWN(new_, "new", GROUP_CORE) \
    KNOWN(self_, "self", GROUP_CORE) \
    KNOWN(class_, "class", GROUP_CORE) \
    KNOWN(isKindOfClass, "isKindOfClass:", GROUP_CORE) \
    KNOWN(respondsToSelector, "respondsToSelector:", GROUP_CORE) \
    KNOWN(init, "init", GROUP_INIT) \
    KNOWN(dealloc, "dealloc", GROUP_DEALLOC) \
    KNOWN(initiateDealloc, "_objc_initiateDealloc", 0) \
    KNOWN(noteAssociatedObjects, "_noteAssociatedObjects", 0) \
    KNOWN(setWeaklyReferenced, "_setWeaklyReferenced", 0) \
    KNOWN(cxx_construct, ".cxx_construct", 0) \
    KNOWN(cxx_destruct, ".cxx_destruct", 0) \
    KNOWN(load, "load", 0) \
    KNOWN(initialize, "initialize", 0) \
    KNOWN(resolveInstanceMethod, "resolveInstanceMethod:", 0) \
    KNOWN(resolveClassMethod, "resolveClassMethod:", 0) \
    KNOWN(copy, "copy", 0) \
    KNOWN(copyWithZone, "copyWithZone:", 0) \
    KNOWN(mutableCopyWithZone, "mutableCopyWithZone:", 0)
// clang-format on

// These are registered first, so their keys all lie inside this one record.
struct known_keys {
#define KNOWN_KEY(field, name, group) char field[sizeof name];
    KNOWN_SELECTORS(KNOWN_KEY)
};
INTERNAL const struct known_keys known_keys;

struct known_selectors {
#define KNOWN_SELECTOR(field, name, group) SEL field;
    KNOWN_SELECTORS(KNOWN_SELECTOR)
};
INTERNAL struct known_selectors selectors;
static_assert(offsetof(struct known_selectors, init) == SELECTORS_INIT_OFFSET, "assembly");

FAST const char *selector_key(SEL selector) {
    return ABI_SELECTOR_IS_KEY ? (const char *)selector : *(const char *const *)selector;
}

FAST bool selector_key_is_known(const char *key) {
    return (uintptr_t)key - (uintptr_t)&known_keys < sizeof known_keys;
}

INTERNAL lock_t selector_lock;
FAST void selectors_lock(void) { lock_acquire(&selector_lock, LOCK_SELECTORS); }
FAST void selectors_unlock(void) { lock_release(&selector_lock, LOCK_SELECTORS); }

void selectors_start(void);
void selectors_fork(enum fork_phase phase);

// The name's key, or null. Takes no lock.
const char *selector_find(const char *name);

// The name's key. Unless `copy` is set, the name must stay valid for ever.
const char *selector_intern(const char *name, bool copy);

// Where a selector is not its key: the name's selector without types, or null if none is made yet.
// Only setting it needs the selector lock.
SEL selector_untyped(const char *name);
void selector_set_untyped(const char *key, SEL selector);

// Replaces each non-null name, which stays valid for ever, by its key.
void selector_intern_all(const char **names, size_t count, size_t stride);
