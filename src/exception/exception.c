// Throwing, matching, and what happens when nothing catches. See exception.h.
#include "exception/exception.h"
#include "base/compiler.h"
#include "base/fatal.h"
#include "base/memory.h"

#include <objc/objc-abi.h>
#include <string.h>

// The value of the C++ exception. Its type carries the class's name, for C++ code that reports it.
struct thrown {
    id object;
    struct cxx_type type;
    char name[]; // a copy, since a handler may dispose of the class
};

// No handler names a thrown type, so this table only identifies our exceptions, and answers what
// the matchers of C++ types ask about them.
static struct cxx_type_vtable thrown_vtable = CXX_TYPE_VTABLE(NULL);

static id keep_object(id object) { return object; }

static int is_instance_of(Class cls, id object) {
    Class candidate = object_getClass(object);
    while (candidate && candidate != cls) candidate = class_getSuperclass(candidate);
    return candidate != Nil;
}

static void report_uncaught(id object) {
    warn("uncaught exception of class %s (%p)", object_getClassName(object), (void *)object);
}

static _Atomic objc_exception_preprocessor preprocessor = keep_object;
static _Atomic objc_exception_matcher matcher = is_instance_of;
static objc_uncaught_exception_handler own_uncaught_handler;
objc_uncaught_exception_handler *exception_uncaught_handler = &own_uncaught_handler;
static _Atomic cxx_terminate_handler next_terminate_handler;
static const struct cxx_runtime *_Atomic bound_runtime;

static void on_terminate(void) {
    struct _Unwind_Exception *caught = cxx_caught(exception_runtime());
    id object;
    objc_uncaught_exception_handler handler =
        __atomic_load_n(exception_uncaught_handler, __ATOMIC_SEQ_CST);
    if (caught && exception_get_object(caught, &object))
        (handler ? handler : report_uncaught)(object);
    cxx_terminate_handler next = next_terminate_handler;
    if (next) next();
    abort();
}

// Threads race here rather than wait: one of them may hold the dynamic linker's lock.
COLD static const struct cxx_runtime *bind_runtime(void) {
    struct cxx_runtime *runtime = memory_zeroed(sizeof *runtime);
    *runtime = cxx_find_runtime();
    thrown_vtable.own_type = runtime->type_of_types;
    cxx_terminate_handler previous = runtime->set_terminate(on_terminate);
    if (previous != on_terminate) next_terminate_handler = previous;
    const struct cxx_runtime *winner = NULL;
    if (atomic_compare_exchange_strong(&bound_runtime, &winner, runtime)) return runtime;
    free(runtime);
    return winner;
}

const struct cxx_runtime *exception_runtime(void) {
    const struct cxx_runtime *runtime = bound_runtime;
    return runtime ? runtime : bind_runtime();
}

static void release_thrown(void *value) { objc_release(((struct thrown *)value)->object); }

void exception_throw(id object, bool retained) {
    const struct cxx_runtime *runtime = exception_runtime();
    object = preprocessor(object);
    if (retained) objc_retain(object);
    const char *name = object_getClassName(object);
    size_t name_size = strlen(name) + 1;
    struct thrown *thrown = runtime->allocate(sizeof *thrown + name_size);
    thrown->object = object;
    thrown->type = (struct cxx_type){&thrown_vtable.destroy, memcpy(thrown->name, name, name_size)};
    runtime->throw(thrown, &thrown->type, retained ? release_thrown : NULL);
}

static bool is_ours(const struct cxx_type *type) { return type->vtable == &thrown_vtable.destroy; }

bool exception_get_object(struct _Unwind_Exception *unwind, id *object) {
    if (!cxx_is_native(unwind)) return false;
    struct cxx_exception *header = cxx_primary_header(unwind);
    if (!is_ours(header->type)) return false;
    *object = ((struct thrown *)(header + 1))->object;
    return true;
}

bool exception_matches_class(id object, Class cls) { return cls && matcher(cls, object); }

bool exception_catch_any(const struct cxx_type *thrown, void **value) {
    if (!is_ours(thrown)) return false;
    *value = ((struct thrown *)*value)->object;
    return true;
}

bool exception_catch_class(Class cls, const struct cxx_type *thrown, void **value) {
    return is_ours(thrown) && exception_matches_class(((struct thrown *)*value)->object, cls) &&
           exception_catch_any(thrown, value);
}

void objc_terminate(void) {
    exception_runtime()->terminate();
    abort();
}

// Each setter takes NULL for the default, as programs written for GNU runtimes expect.
objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor fn) {
    return atomic_exchange(&preprocessor, fn ? fn : keep_object);
}

objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher fn) {
    return atomic_exchange(&matcher, fn ? fn : is_instance_of);
}

objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler fn) {
    objc_uncaught_exception_handler previous =
        __atomic_exchange_n(exception_uncaught_handler, fn, __ATOMIC_SEQ_CST);
    return previous ? previous : report_uncaught;
}
