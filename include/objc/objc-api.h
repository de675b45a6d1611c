// Attributes and feature macros that the other public headers share.
#ifndef _OBJC_OBJC_API_H_
#define _OBJC_OBJC_API_H_
#pragma GCC system_header

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#ifndef __clang__
#ifndef _Nullable
#define _Nullable
#endif
#ifndef _Nonnull
#define _Nonnull
#endif
#ifndef _Null_unspecified
#define _Null_unspecified
#endif
#endif

/// Defined wherever these headers are in use, for code that must tell runtimes apart.
#define __OBJCORE__ 1

#ifndef OBJC_API_VERSION
#define OBJC_API_VERSION 2
#endif

/// There is no garbage collector.
#define OBJC_NO_GC 1
#define OBJC_NO_GC_API 1

/// Define as 1 to make `IMP` and the `objc_msgSend` family variadic, callable without a cast.
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 0
#endif

#ifndef NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER
#define NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER 1
#endif

#ifndef OBJC_EXTERN
#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif
#endif

#define OBJC_VISIBLE __attribute__((visibility("default")))
#ifndef OBJC_EXPORT
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#endif
#define OBJC_IMPORT extern
#define OBJC_INLINE __inline

#define OBJC_COLD __attribute__((cold))
#define OBJC_NORETURN __attribute__((noreturn))
#define OBJC_DEPRECATED(message) __attribute__((deprecated(message)))

/// Apple's version annotations. They mean nothing on Linux, and are here for ported headers.
#define OBJC_AVAILABLE(...)
#define OBJC_SWIFT_UNAVAILABLE(message)
#define OBJC_REFINED_FOR_SWIFT

#ifdef __clang__
#define OBJC_UNAVAILABLE(message) __attribute__((unavailable(message)))
#define OBJC_NOESCAPE __attribute__((noescape))
#else
#define OBJC_UNAVAILABLE(message) OBJC_DEPRECATED(message)
#define OBJC_NOESCAPE
#endif

#if defined(__OBJC__) && defined(__clang__)
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_ROOT_CLASS
#define OBJC_RETURNS_RETAINED
#endif

#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE OBJC_UNAVAILABLE("not available with automatic reference counting")
#else
#define OBJC_ARC_UNAVAILABLE
#endif

/// AArch64 returns structures through a register of their own, so it has no `_stret` calls.
#ifdef __aarch64__
#define OBJC_ARM64_UNAVAILABLE OBJC_UNAVAILABLE("not needed on AArch64: use the plain call")
#else
#define OBJC_ARM64_UNAVAILABLE
#endif

/// An isa holds more than the class: read it with `object_getClass`.
#ifndef OBJC_ISA_AVAILABILITY
#ifdef __OBJC__
#define OBJC_ISA_AVAILABILITY OBJC_DEPRECATED("use object_getClass and object_setClass")
#else
#define OBJC_ISA_AVAILABILITY
#endif
#endif

/// `typedef OBJC_ENUM(type, name) { ... };` declares an enumeration of a fixed type.
// clang-format off
#if defined(__cplusplus) && __cplusplus >= 201103L
#define OBJC_ENUM(type, name) int name##_declared; enum name : type
#define OBJC_OPTIONS(type, name) type name; enum : type
#elif __has_feature(objc_fixed_enum) && !defined(__cplusplus)
#define OBJC_ENUM(type, name) enum name : type name; enum name : type
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#else
#define OBJC_ENUM(type, name) type name; enum
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#endif
// clang-format on

#endif
