// Function pointers through which a Foundation takes part in the runtime's work.
#ifndef OBJC_HOOKS_H
#define OBJC_HOOKS_H
#pragma GCC system_header

#include "slot.h"
#include <objc/runtime.h>

/// Asked by `objc_getClass` for a class that is not loaded.
OBJC_EXPORT Class (*_objc_lookup_class)(const char *name);
/// Told of each class that an image brings, and of each category.
OBJC_EXPORT void (*_objc_load_callback)(Class cls, struct objc_category *category);

/// Asked first when a receiver has no method: returns another receiver, or nil.
OBJC_EXPORT id (*objc_proxy_lookup)(id receiver, SEL selector);
/// Asked next: returns the code to run. The default asks `__objc_msg_forward3`.
OBJC_EXPORT IMP (*__objc_msg_forward2)(id receiver, SEL selector);
OBJC_EXPORT struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL selector);

/// Asked for the code to run when a selector's types differ from those of the method found.
OBJC_EXPORT IMP (*_objc_selector_type_mismatch2)(Class cls, SEL selector, struct objc_slot2 *found);

/// Called with an exception that nothing catches. `objc_setUncaughtExceptionHandler` sets it.
OBJC_EXPORT void (*_objc_unexpected_exception)(id exception);
/// Names the class that stands for exceptions of another language, or Nil. `@catch` receives what
/// its `+exceptionWithForeignException:` returns; throwing that object again sends it `-rethrow`.
OBJC_EXPORT Class (*_objc_class_for_boxing_foreign_exception)(int64_t exception_class);

/// Asked before a weak reference to an object that counts for itself is loaded: returns the object,
/// or nil if it is deallocating.
OBJC_EXPORT id (*_objc_weak_load)(id object);

typedef IMP (*objc_tracing_hook)(id, SEL, IMP, int, void *);
/// Returns ENOTSUP, as `OBJC_CAP_TRACING` foretells. Use `objcore trace` instead.
OBJC_EXPORT int objc_registerTracingHook(SEL selector, objc_tracing_hook hook);

#endif
