// Sets the shared headers to GNUstep's conventions. Every other header reads this one first.
#ifndef OBJC_GNUSTEP_API_H
#define OBJC_GNUSTEP_API_H
#pragma GCC system_header

#ifndef __GNUSTEP_RUNTIME__
#define __GNUSTEP_RUNTIME__
#endif
#define __GNUSTEP_MSGSEND__

/// `IMP` and `objc_msgSend` are variadic.
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 1
#endif

/// GNUstep Base 1.28 needs `nil` to be an object. Under ARC that would stop it from being NULL too.
#if defined(__OBJC__) && !defined(__cplusplus) && !defined(nil)
#if !__has_feature(objc_arc)
#define nil ((id)0)
#define Nil ((Class)0)
#endif
#endif

#define OBJC_PUBLIC
#define OBJC_NONPORTABLE

#include_next <objc/objc-api.h>

/// `objc_msgSend_stret` exists on both targets.
#undef OBJC_ARM64_UNAVAILABLE
#define OBJC_ARM64_UNAVAILABLE

#endif

#ifndef _OBJC_OBJC_H_
#include <objc/runtime.h>
#endif
