// Sending messages from C.
//
// Cast each function to the type of the method before calling it:
//
//     int sum = ((int (*)(id, SEL, int))objc_msgSend)(counter, sel_getUid("add:"), 2);
//
// A message to nil returns zero in every result register. The `_stret` forms serve x86-64 methods
// that return a structure in memory; given nil, they leave that memory as it was.
#ifndef _OBJC_MESSAGE_H
#define _OBJC_MESSAGE_H
#pragma GCC system_header

#include <objc/runtime.h>

/// The receiver of a message to `super`, and the class at which the search starts.
struct objc_super {
    __unsafe_unretained _Nonnull id receiver;
#if defined(__GNUSTEP_RUNTIME__) && !defined(__cplusplus)
    union {
        __unsafe_unretained _Nonnull Class super_class, class;
    };
#else
    __unsafe_unretained _Nonnull Class super_class;
#endif
};

#if OBJC_OLD_DISPATCH_PROTOTYPES
#define _OBJC_DISPATCH(result, name, ...) OBJC_EXPORT result name(__VA_ARGS__, ...)
#else
#define _OBJC_DISPATCH(result, name, ...) OBJC_EXPORT void name(void)
#endif

/// Runs the receiver's method for `op`.
_OBJC_DISPATCH(id _Nullable, objc_msgSend, id _Nullable self, SEL _Nonnull op);
_OBJC_DISPATCH(void, objc_msgSend_stret, id _Nullable self, SEL _Nonnull op) OBJC_ARM64_UNAVAILABLE;

/// Runs the method that `super->super_class` has for `op` on `super->receiver`.
_OBJC_DISPATCH(id _Nullable, objc_msgSendSuper, struct objc_super *_Nonnull super, SEL _Nonnull op);
_OBJC_DISPATCH(void, objc_msgSendSuper_stret, struct objc_super *_Nonnull super, SEL _Nonnull op)
OBJC_ARM64_UNAVAILABLE;

#ifdef __x86_64__
/// For methods that return `long double`, and `_Complex long double`.
_OBJC_DISPATCH(long double, objc_msgSend_fpret, id _Nullable self, SEL _Nonnull op);
_OBJC_DISPATCH(_Complex long double, objc_msgSend_fp2ret, id _Nullable self, SEL _Nonnull op);
#endif

/// Runs `m` on a receiver that is not nil, with no search.
_OBJC_DISPATCH(id _Nullable, method_invoke, id _Nullable receiver, Method _Nonnull m);
_OBJC_DISPATCH(void, method_invoke_stret, id _Nullable receiver, Method _Nonnull m)
OBJC_ARM64_UNAVAILABLE;

/// Treats a message as if the receiver had no method for it. It may serve as a method's code.
_OBJC_DISPATCH(id _Nullable, _objc_msgForward, id _Nonnull receiver, SEL _Nonnull sel);
_OBJC_DISPATCH(void, _objc_msgForward_stret, id _Nonnull receiver, SEL _Nonnull sel)
OBJC_ARM64_UNAVAILABLE;

#endif
