// Where _objc_msgForward goes, and how an unrecognized message ends without a handler.
#include "base/fatal.h"
#include "dispatch/lookup.h"

void dispatch_unrecognized(id receiver, SEL selector) {
    Class cls = class_of(receiver);
    const char *name = cls ? class_realized(cls)->name : "nil";
    bool is_class = cls && class_flags(cls) & CLASS_META;
    reader_explain_absence();
    fatal("%c[%s %s]: unrecognized selector sent to %s %p\nIf a category in a static archive "
          "defines it, link that archive with -Wl,--whole-archive.",
          is_class ? '+' : '-', name, sel_getName(selector), is_class ? "class" : "instance",
          (void *)receiver);
}

// Where a structure is returned in memory, its address comes first.
static void unrecognized_returning_in_memory(void *, id receiver, SEL selector) {
    dispatch_unrecognized(receiver, selector);
}

__attribute__((used)) IMP _Atomic forward_handlers[2] = {(IMP)dispatch_unrecognized,
                                                         (IMP)unrecognized_returning_in_memory};

void objc_setForwardHandler(void *handler, void *stret_handler) {
    forward_handlers[0] = handler ? (IMP)handler : (IMP)dispatch_unrecognized;
    forward_handlers[1] =
        stret_handler ? (IMP)stret_handler : (IMP)unrecognized_returning_in_memory;
}
