// Registering, naming and comparing selectors.
#include "model/selector.h"
#include "model/reader.h"

#include <objc/objc-internal.h>

const char *sel_getName(SEL selector) {
    return selector ? selector_key(selector) : "<null selector>";
}

SEL sel_registerName(const char *name) {
    SEL known = !ABI_SELECTOR_IS_KEY && name ? selector_untyped(name) : NULL;
    return known || !name ? known : reader_selector(selector_intern(name, true), NULL);
}

SEL sel_getUid(const char *name) { return sel_registerName(name); }

SEL sel_lookUpByName(const char *name) {
    const char *key = name ? selector_find(name) : NULL;
    return key ? reader_selector(key, NULL) : NULL;
}

BOOL sel_isMapped(SEL selector) {
    return selector && selector_find(selector_key(selector)) == selector_key(selector);
}

BOOL sel_isEqual(SEL a, SEL b) { return a == b || (a && b && selector_key(a) == selector_key(b)); }
