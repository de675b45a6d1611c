// Exceptions. They are C++ exceptions underneath, so the two kinds cross each other's frames.
#ifndef _OBJC_EXCEPTION_H_
#define _OBJC_EXCEPTION_H_
#pragma GCC system_header

#include <objc/objc.h>

/// Sees each object about to be thrown, and returns the one to throw.
typedef id _Nonnull (*objc_exception_preprocessor)(id _Nonnull exception);
/// Says whether a `@catch` of this class takes the exception.
typedef int (*objc_exception_matcher)(Class _Nonnull catch_type, id _Nonnull exception);
/// Runs when nothing catches an exception, before the process ends.
typedef void (*objc_uncaught_exception_handler)(id _Null_unspecified exception);
/// Runs as an exception unwinds past the place where it was added.
typedef void (*objc_exception_handler)(id _Nullable unused, void *_Nullable context);

/// `@throw exception`.
OBJC_EXPORT OBJC_COLD OBJC_NORETURN void objc_exception_throw(id _Nonnull exception);
/// `@throw` with no operand, inside a `@catch`.
OBJC_EXPORT OBJC_COLD OBJC_NORETURN void objc_exception_rethrow(void);
/// Starts a `@catch`, and returns the object thrown.
OBJC_EXPORT id _Nonnull objc_begin_catch(void *_Nonnull exc_buf);
/// Ends a `@catch`.
OBJC_EXPORT void objc_end_catch(void);
/// Ends the process as an uncaught exception would.
OBJC_EXPORT OBJC_COLD OBJC_NORETURN void objc_terminate(void);

/// Each of these three installs a function and returns the previous one.
OBJC_EXPORT objc_exception_preprocessor _Nonnull objc_setExceptionPreprocessor(
    objc_exception_preprocessor _Nonnull fn);
OBJC_EXPORT
objc_exception_matcher _Nonnull objc_setExceptionMatcher(objc_exception_matcher _Nonnull fn);
OBJC_EXPORT objc_uncaught_exception_handler _Nonnull objc_setUncaughtExceptionHandler(
    objc_uncaught_exception_handler _Nonnull fn);

/// Has `fn` called once if an exception unwinds to the nearest enclosing `@catch` on this thread.
/// Returns a token, or 0 if there is no such `@catch`.
OBJC_EXPORT uintptr_t objc_addExceptionHandler(objc_exception_handler _Nonnull fn,
                                               void *_Nullable context);
/// Removes a handler that has not run, on the thread that added it.
OBJC_EXPORT void objc_removeExceptionHandler(uintptr_t token);

#endif
