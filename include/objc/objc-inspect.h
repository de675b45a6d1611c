// Looking at the live heap from inside a program, or from a debugger.
#ifndef _OBJC_INSPECT_H_
#define _OBJC_INSPECT_H_
#pragma GCC system_header

#include <objc/objc.h>
#include <stddef.h>

/// Calls `visit` once for each live object, with the bytes that it occupies, in no set order. The
/// object is a plain pointer, so that ARC does not retain it: bridge it to `id` to send it
/// messages.
///
/// The objects are listed first and visited after, so `visit` may allocate; it must not free an
/// object that is yet to be visited. Other threads must not allocate or free until this returns.
///
/// Not included are classes, constants, tagged pointers, blocks, and memory that the caller owns:
/// that given to `objc_constructInstance` or, under the Apple ABI, had from `class_createInstance`.
OBJC_EXPORT void objc_enumerateLiveObjects(void (*_Nonnull visit)(void *_Nonnull object,
                                                                  size_t size,
                                                                  void *_Nullable context),
                                           void *_Nullable context);

/// Starts keeping a list of the objects that are too large for the runtime's own heap, or are
/// outside it for another reason. Including this header calls it at load, so that no other program
/// pays.
OBJC_EXPORT void objc_trackSystemHeapObjects(void);

/// For debuggers: what `po` prints, which is the object's `-debugDescription` or `-description`, or
/// else its class and address. The text lasts until the next call.
OBJC_EXPORT const char *_Nonnull objc_describeForDebugger(void *_Nullable object);

/// For debuggers: masks, offsets and addresses, by which they read the runtime's records without
/// its debug information. A null name ends the list. The names may change from one release to the
/// next.
struct objc_debug_constant {
    const char *_Nullable name;
    unsigned long value;
};
OBJC_EXPORT const struct objc_debug_constant *_Nonnull const objc_debug_constants;

#ifndef OBJCORE_DEFINES_INSPECT_CALLS
// A reserved priority, to come before the image's +load methods.
__attribute__((constructor(45))) static void _objc_trackSystemHeapObjectsAtLoad(void) {
    objc_trackSystemHeapObjects();
}
#endif

#endif
