// The basic types of Objective-C, and selectors.
#ifndef _OBJC_OBJC_H_
#define _OBJC_OBJC_H_
#pragma GCC system_header

#include <objc/objc-api.h>
#include <objc/objc-image.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/types.h>

/// A class. It is an object too, whose class is a metaclass.
typedef struct objc_class *Class;

/// How every object starts. The word holds a count and flags beside the class.
struct objc_object {
    Class _Nonnull isa OBJC_ISA_AVAILABILITY;
};

/// Any object.
typedef struct objc_object *id;

/// A method's name. Under Apple's ABI equal names are one pointer; `sel_isEqual` serves both ABIs.
typedef struct objc_selector *SEL;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

/// A method's code. Cast it to its real type, which starts `(id, SEL`, before calling it.
#if OBJC_OLD_DISPATCH_PROTOTYPES
typedef id _Nullable (*IMP)(id _Nonnull, SEL _Nonnull, ...);
#else
typedef void (*IMP)(void);
#endif

/// Signed char on both targets, as on an Intel Mac. GNUstep's is unsigned.
#if defined(__GNUSTEP_RUNTIME__) && !defined(STRICT_APPLE_COMPATIBILITY)
typedef unsigned char BOOL;
#else
typedef signed char BOOL;
#endif
#define OBJC_BOOL_IS_BOOL 0
#define OBJC_BOOL_IS_CHAR 1
#define OBJC_BOOL_DEFINED

#if __has_feature(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif

#ifndef nil
#if defined(__cplusplus) && __cplusplus >= 201103L
#define nil nullptr
#else
#define nil NULL
#endif
#endif
#ifndef Nil
#define Nil nil
#endif

// Lets C and C++ read declarations that carry ownership.
#ifndef __strong
#define __strong
#endif
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#ifndef __autoreleasing
#define __autoreleasing
#endif

/// A memory zone. Only whether it is null matters.
typedef struct _malloc_zone_t *objc_zone_t;

/// The selector's name, valid for ever; "<null selector>" for NULL.
OBJC_EXPORT const char *_Nonnull sel_getName(SEL _Nonnull sel);

/// The selector with this name, made on first use. The name is copied.
OBJC_EXPORT SEL _Nonnull sel_registerName(const char *_Nonnull str);

/// The same as `sel_registerName`.
OBJC_EXPORT SEL _Nonnull sel_getUid(const char *_Nonnull str);

/// Whether `sel` came from the runtime or the compiler, rather than from a cast string.
OBJC_EXPORT BOOL sel_isMapped(SEL _Nonnull sel);

/// The name of the object's class; "nil" for nil.
OBJC_EXPORT const char *_Nonnull object_getClassName(id _Nullable obj);

/// The extra bytes asked for at allocation. They follow the object's ivars.
OBJC_EXPORT void *_Nullable object_getIndexedIvars(id _Nullable obj);

#endif
