// Objective-C exceptions, for either ABI: each is a C++ exception whose value is an object.
// An ABI adds its personality routines, and the type records that its compiler refers to.
//
// Nothing here takes a lock of the runtime's.
#pragma once

#include "exception/cxx.h"

#include <objc/objc-exception.h>

// Where the handler of uncaught exceptions is kept; an ABI may point this at a variable that it
// exports. NULL there stands for a report of the exception's class.
extern objc_uncaught_exception_handler *exception_uncaught_handler;

// The C++ runtime, bound at the first call.
const struct cxx_runtime *exception_runtime(void);

// Throws what the preprocessor makes of `object`; if `retained`, holds a reference meanwhile.
// It never returns, but is not marked so: compilers make no tail call to such a function, and
// each frame that stays on the stack adds a fifth to the cost of a throw.
void exception_throw(id object, bool retained);

// Whether the exception is an Objective-C one, and if so which object was thrown.
bool exception_get_object(struct _Unwind_Exception *unwind, id *object);

// Whether `@catch (Class *)` takes `object`.
bool exception_matches_class(id object, Class cls);

// The body of a `cxx_matcher`, for a catch of any object or of instances of `cls`.
bool exception_catch_any(const struct cxx_type *thrown, void **value);
bool exception_catch_class(Class cls, const struct cxx_type *thrown, void **value);

// A personality calls this for each frame, to run what objc_addExceptionHandler registered.
void exception_run_frame_handlers(_Unwind_Action actions, struct _Unwind_Exception *unwind,
                                  struct _Unwind_Context *frame);
