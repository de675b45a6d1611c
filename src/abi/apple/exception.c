// Exceptions under Apple's ABI. Clang gives each @catch a C++ type record that points into our
// virtual table, so the C++ personality can do the search and ask us only whether a class matches.
// It is slower than our own, which serves where an object is thrown and no rule of C++ applies.
#define OBJCORE_DEFINES_ABI_DATA
#include "exception/exception.h"
#include "exception/personality.h"

#include <objc/runtime.h>

struct objc_typeinfo {
    struct cxx_type type;
    Class cls; // Nil for a weak-linked class that is absent
};

static cxx_matcher matches;

OBJC_VISIBLE struct cxx_type_vtable objc_ehtype_vtable = CXX_TYPE_VTABLE(matches);
OBJC_VISIBLE struct objc_typeinfo OBJC_EHTYPE_id = {{&objc_ehtype_vtable.destroy, "id"}, Nil};

static bool matches(const struct cxx_type *type, const struct cxx_type *thrown, void **value) {
    if (type == &OBJC_EHTYPE_id.type) return exception_catch_any(thrown, value);
    return exception_catch_class(((const struct objc_typeinfo *)type)->cls, thrown, value);
}

// Leaves what the handler will receive where the C++ runtime looks for it. No C++ type matches.
static bool catch_takes(const void *record, struct _Unwind_Exception *unwind) {
    const struct cxx_type *type = record;
    struct cxx_exception *primary = cxx_primary_header(unwind);
    void *value = primary + 1;
    if (type->vtable != &objc_ehtype_vtable.destroy || !matches(type, primary->type, &value))
        return false;
    cxx_header(unwind)->adjusted_value = value;
    return true;
}

OBJC_VISIBLE _Unwind_Reason_Code __objc_personality_v0(int version, _Unwind_Action actions,
                                                       uint64_t exception_class,
                                                       struct _Unwind_Exception *unwind,
                                                       struct _Unwind_Context *frame) {
    exception_run_frame_handlers(actions, unwind, frame);
    id object;
    if (exception_get_object(unwind, &object)) {
        struct frame_visit visit = {actions, unwind, frame};
        struct frame_plan plan = personality_plan(&visit, catch_takes);
        if (!(actions & _UA_HANDLER_FRAME) && plan.selector && !plan.names_type)
            cxx_header(unwind)->adjusted_value = cxx_primary_header(unwind) + 1;
        if (!plan.may_forbid) return personality_follow(&visit, &plan, 0);
    }
    return exception_runtime()->personality(version, actions, exception_class, unwind, frame);
}

// These two are defined under other names, so that they may end in a tail call.
static void throw_object(id object) { exception_throw(object, true); }
static void rethrow(void) { exception_runtime()->rethrow(); }
void objc_exception_throw(id exception) __attribute__((alias("throw_object")));
void objc_exception_rethrow(void) __attribute__((alias("rethrow")));

id objc_begin_catch(void *exc_buf) { return exception_runtime()->begin_catch(exc_buf); }

void objc_end_catch(void) { exception_runtime()->end_catch(); }
