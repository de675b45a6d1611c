#include "root/root.h"

#include "base/fatal.h"
#include "object/alloc.h"

id _objc_rootNew(Class cls) {
    PROBE_CALL(cls);
    return alloc_init(cls);
}

uintptr_t _objc_rootHash(id object) { return (uintptr_t)object; }

// A class that was just returned by -class may not be realized, but its superclass word is good.
BOOL root_descends_from(Class cls, Class ancestor) { return class_descends_from(cls, ancestor); }

// These two ask about [object class], which they send only if it is overridden.

FAST Class unless_overridden(id object) {
    Class cls = class_of(object);
    const uint32_t asked = CLASS_DEFAULT_CORE | CLASS_META;
    return likely(cls) && likely((class_flags(cls) & asked) == CLASS_DEFAULT_CORE) ? cls : Nil;
}

static SLOW BOOL claims_kind_of(id object, Class ancestor) {
    return class_descends_from(objc_opt_class(object), ancestor);
}

HOT BOOL root_is_kind_of(id object, Class ancestor) {
    Class cls = unless_overridden(object);
    return cls ? class_descends_from(cls, ancestor) : claims_kind_of(object, ancestor);
}

static SLOW BOOL claims_to_respond(id object, SEL selector) {
    return class_respondsToSelector(objc_opt_class(object), selector);
}

HOT BOOL root_responds_to(id object, SEL selector) {
    Class cls = unless_overridden(object);
    Method cached = cls && selector ? cache_find(&cls->cache, selector_key(selector)) : NULL;
    return likely(cached) ? (uintptr_t)cached != BUCKET_NO_METHOD
                          : claims_to_respond(object, selector);
}

void root_unrecognized(id receiver, SEL selector) { dispatch_unrecognized(receiver, selector); }

void root_needs_foundation(id receiver, SEL selector) {
    fatal("%c[%s %s] needs Foundation: link with the objcore-foundation module",
          object_isClass(receiver) ? '+' : '-', object_getClassName(receiver),
          sel_getName(selector));
}
