// Exceptions under the GNUstep ABI.
//
// Objective-C++ frames use C++ type records, so the C++ personality serves them. Objective-C frames
// name their classes by string, so we search their tables ourselves. A thrown object is not
// retained: root classes here need not count references at all.
#include "exception/exception.h"
#include "base/fatal.h"
#include "base/memory.h"
#include "exception/personality.h"

#include <gnustep/objc/hooks.h>
#include <gnustep/objc/objc-gnustep-abi.h>
#include <gnustep/objc/objc-gnustep.h>
#include <string.h>

void (*_objc_unexpected_exception)(id exception);
Class (*_objc_class_for_boxing_foreign_exception)(int64_t exception_class);

// Set in the exception's address, on its way through the landing pad, to ask for a box.
enum { WANTS_BOX = 1 };

// A running handler whose exception the C++ runtime does not track: a boxed or a foreign one.
struct foreign_catch {
    struct foreign_catch *outer;
    struct _Unwind_Exception *unwind;
    id box;          // owns the exception, if there is one
    unsigned nested; // running handlers inside this one that the C++ runtime does track
    bool is_rethrown;
};

static thread_local struct foreign_catch *innermost_foreign;

static Class box_class(const struct _Unwind_Exception *unwind) {
    Class (*hook)(int64_t) = _objc_class_for_boxing_foreign_exception;
    return hook ? hook((int64_t)unwind->exception_class) : Nil;
}

static bool catch_takes(const void *type, struct _Unwind_Exception *unwind) {
    const char *name = type;
    bool takes_any = *name == '@'; // "@id"
    id object;
    if (exception_get_object(unwind, &object))
        return takes_any || exception_matches_class(object, objc_lookUpClass(name));
    for (Class cls = box_class(unwind); cls; cls = class_getSuperclass(cls))
        if (takes_any || strcmp(name, class_getName(cls)) == 0) return true;
    return false;
}

_Unwind_Reason_Code __gnustep_objc_personality_v0(int version, _Unwind_Action actions,
                                                  [[maybe_unused]] uint64_t exception_class,
                                                  struct _Unwind_Exception *unwind,
                                                  struct _Unwind_Context *frame) {
    if (version != 1) return _URC_FATAL_PHASE1_ERROR;
    exception_run_frame_handlers(actions, unwind, frame);
    struct frame_visit visit = {actions, unwind, frame};
    struct frame_plan plan = personality_plan(&visit, catch_takes);
    id object;
    bool is_boxed = plan.names_type && !exception_get_object(unwind, &object);
    return personality_follow(&visit, &plan, is_boxed ? WANTS_BOX : 0);
}

// What `@catch (...)` holds, and so what `@throw` there passes, when no object was thrown.
static id stand_in(struct _Unwind_Exception *unwind) {
    return cxx_is_native(unwind) ? (id)(cxx_primary_header(unwind) + 1) : nil;
}

id objc_begin_catch(void *exc_buf) {
    struct _Unwind_Exception *unwind = (void *)((uintptr_t)exc_buf & ~(uintptr_t)WANTS_BOX);
    if (unwind == exc_buf && cxx_is_native(unwind)) {
        if (innermost_foreign) innermost_foreign->nested++;
        exception_runtime()->begin_catch(unwind);
        id object;
        return exception_get_object(unwind, &object) ? object : stand_in(unwind);
    }
    id box = nil;
    if (unwind != exc_buf) {
        if (cxx_is_native(unwind)) exception_runtime()->thread_state()->uncaught_count--;
        id cls = (id)box_class(unwind);
        SEL wrap = sel_registerName("exceptionWithForeignException:");
        box = ((id(*)(id, SEL, void *))objc_msg_lookup(cls, wrap))(cls, wrap, unwind);
    }
    struct foreign_catch *record = memory_zeroed(sizeof *record);
    *record = (struct foreign_catch){.outer = innermost_foreign, .unwind = unwind, .box = box};
    innermost_foreign = record;
    return box;
}

static struct foreign_catch *current_foreign(void) {
    return innermost_foreign && !innermost_foreign->nested ? innermost_foreign : NULL;
}

void objc_end_catch(void) {
    struct foreign_catch *record = current_foreign();
    if (!record) {
        if (innermost_foreign) innermost_foreign->nested--;
        exception_runtime()->end_catch();
        return;
    }
    struct foreign_catch ended = *record;
    innermost_foreign = ended.outer;
    free(record);
    if (ended.box || ended.is_rethrown) return;
    // A thread's exit, which the unwinder marks with a stop function, cannot be called off.
    if (ended.unwind->private_1) _Unwind_Resume_or_Rethrow(ended.unwind);
    _Unwind_DeleteException(ended.unwind);
}

static void rethrow(void) {
    struct foreign_catch *record = current_foreign();
    if (!record) return exception_runtime()->rethrow();
    record->is_rethrown = true;
    if (cxx_is_native(record->unwind)) exception_runtime()->thread_state()->uncaught_count++;
    SEL unwrap = sel_registerName("rethrow");
    if (record->box)
        ((void (*)(id, SEL))objc_msg_lookup(record->box, unwrap))(record->box, unwrap);
    else
        _Unwind_Resume_or_Rethrow(record->unwind);
    fatal("nothing caught an exception from another language");
}

// Clang compiles a bare `@throw` as a throw of whatever the handler received.
static bool is_what_handler_holds(id object) {
    const struct foreign_catch *record = current_foreign();
    if (record && object == record->box) return true;
    struct _Unwind_Exception *caught = record ? NULL : cxx_caught(exception_runtime());
    return caught && object == stand_in(caught);
}

static void throw_object(id object) {
    if (is_what_handler_holds(object))
        rethrow();
    else
        exception_throw(object, false);
}

// These two are defined under other names, so that they may end in a tail call.
void objc_exception_throw(id exception) __attribute__((alias("throw_object")));
void objc_exception_rethrow(void) __attribute__((alias("rethrow")));

static bool matches(const struct cxx_type *type, const struct cxx_type *thrown, void **value) {
    if (type == &__objc_id_type_info) return exception_catch_any(thrown, value);
    return exception_catch_class(objc_lookUpClass(type->name), thrown, value);
}

struct cxx_type_vtable _ZTVN7gnustep7libobjc22__objc_class_type_infoE = CXX_TYPE_VTABLE(matches);
struct cxx_type __objc_id_type_info = {&_ZTVN7gnustep7libobjc22__objc_class_type_infoE.destroy,
                                       "@id"};

// Clang ends an Objective-C++ @finally by raising the exception again behind the C++ runtime's
// back. Unless we record what __cxa_rethrow would have, leaving the handler frees it in flight.
static void notice_rethrow(const struct cxx_runtime *runtime, struct _Unwind_Exception *unwind) {
    if (cxx_caught(runtime) != unwind) return;
    if (!cxx_is_native(unwind)) {
        runtime->thread_state()->caught = NULL;
    } else if (cxx_header(unwind)->handler_count > 0) {
        cxx_header(unwind)->handler_count *= -1;
        runtime->thread_state()->uncaught_count++;
    }
}

_Unwind_Reason_Code __gnustep_objcxx_personality_v0(int version, _Unwind_Action actions,
                                                    uint64_t exception_class,
                                                    struct _Unwind_Exception *unwind,
                                                    struct _Unwind_Context *frame) {
    const struct cxx_runtime *runtime = exception_runtime();
    notice_rethrow(runtime, unwind);
    exception_run_frame_handlers(actions, unwind, frame);
    return runtime->personality(version, actions, exception_class, unwind, frame);
}

// Whether a C++ catch matches by the object's class. It always does here.
int objc_set_apple_compatible_objcxx_exceptions(int value) {
    static atomic_int setting = 1;
    return atomic_exchange(&setting, value);
}
