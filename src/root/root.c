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

void root_unrecognized(id receiver, SEL selector) { dispatch_unrecognized(receiver, selector); }

void root_needs_foundation(id receiver, SEL selector) {
    fatal("%c[%s %s] needs Foundation: link with the objcore-foundation module",
          object_isClass(receiver) ? '+' : '-', object_getClassName(receiver),
          sel_getName(selector));
}
