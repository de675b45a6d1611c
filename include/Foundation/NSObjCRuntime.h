// Basic types, the annotation macros, NSLog, and conversions between names and runtime entities.
#ifndef FOUNDATION_NSOBJCRUNTIME_H
#define FOUNDATION_NSOBJCRUNTIME_H

#include <limits.h>
#include <objc/NSObjCRuntime.h>
#include <objc/objc.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FOUNDATION_EXTERN extern "C"
#else
#define FOUNDATION_EXTERN extern
#endif
#define FOUNDATION_EXPORT FOUNDATION_EXTERN
#define FOUNDATION_IMPORT FOUNDATION_EXTERN
#define FOUNDATION_STATIC_INLINE static inline
#define NS_INLINE static inline __attribute__((always_inline))

// Marks what the library exports, whatever visibility its client compiles with.
#define FOUNDATION_PUBLIC __attribute__((visibility("default")))
#define FOUNDATION_API FOUNDATION_EXTERN FOUNDATION_PUBLIC

// NS_ENUM(type, name) declares a named enumeration and NS_ENUM(type) an anonymous one.
#define NS_ENUM_PICK_(first, second, chosen, ...) chosen
#define NS_ENUM_ANONYMOUS_(type) enum : type
#ifdef __cplusplus
#define NS_ENUM_NAMED_(type, name)                                                                 \
    type name##_underlying_;                                                                       \
    enum name : type
#define NS_OPTIONS(type, name)                                                                     \
    type name;                                                                                     \
    enum __attribute__((flag_enum)) : type
#else
#define NS_ENUM_NAMED_(type, name)                                                                 \
    enum name : type name;                                                                         \
    enum name : type
#define NS_OPTIONS(type, name)                                                                     \
    enum __attribute__((flag_enum)) name : type name;                                              \
    enum __attribute__((flag_enum)) name : type
#endif
#define NS_ENUM(...) NS_ENUM_PICK_(__VA_ARGS__, NS_ENUM_NAMED_, NS_ENUM_ANONYMOUS_, )(__VA_ARGS__)
#define NS_CLOSED_ENUM(type, name) NS_ENUM_NAMED_(type, name)
#define NS_ERROR_ENUM(domain, name) NS_ENUM_NAMED_(NSInteger, name)

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_FORMAT_FUNCTION(string, first) __attribute__((format(__NSString__, string, first)))
#define NS_FORMAT_ARGUMENT(index) __attribute__((format_arg(index)))
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define CF_RETURNS_RETAINED __attribute__((cf_returns_retained))
#define CF_RETURNS_NOT_RETAINED __attribute__((cf_returns_not_retained))
#define NS_RELEASES_ARGUMENT __attribute__((ns_consumed))
#define NS_REPLACES_RECEIVER __attribute__((ns_consumes_self)) NS_RETURNS_RETAINED
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_REQUIRES_PROPERTY_DEFINITIONS __attribute__((objc_requires_property_definitions))
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#define NS_ROOT_CLASS __attribute__((objc_root_class))
#define NS_NOESCAPE __attribute__((noescape))
#define NS_UNAVAILABLE __attribute__((unavailable))
#define NS_NONATOMIC_IOSONLY atomic
#ifndef NS_DESIGNATED_INITIALIZER
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#endif
#ifndef DEPRECATED_ATTRIBUTE
#define DEPRECATED_ATTRIBUTE __attribute__((deprecated))
#endif
#ifndef DEPRECATED_MSG_ATTRIBUTE
#define DEPRECATED_MSG_ATTRIBUTE(message) __attribute__((deprecated(message)))
#endif
#ifndef UNAVAILABLE_ATTRIBUTE
#define UNAVAILABLE_ATTRIBUTE __attribute__((unavailable))
#endif
#if __has_feature(objc_arc)
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE __attribute__((unavailable("not available under ARC")))
#else
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE
#endif

// Annotations for Swift and for Apple's releases, which mean nothing on Linux.
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_REFINED_FOR_SWIFT
#define NS_SWIFT_NAME(...)
#define NS_SWIFT_NOTHROW
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_AVAILABLE(...)
#define NS_AVAILABLE_IOS(...)
#define NS_AVAILABLE_MAC(...)
#define NS_CLASS_AVAILABLE(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_DEPRECATED(...)
#define NS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_MAC(...)
#define API_AVAILABLE(...)
#define API_DEPRECATED(...)
#define API_DEPRECATED_WITH_REPLACEMENT(...)
#define API_UNAVAILABLE(...)

// These evaluate each argument once. The counter keeps nested uses from shadowing one another.
#define NS_PASTE_(left, right) left##right
#define NS_CHOOSE_(a, comparison, b, n)                                                            \
    __extension__({                                                                                \
        __typeof__(a) NS_PASTE_(ns_left_, n) = (a);                                                \
        __typeof__(b) NS_PASTE_(ns_right_, n) = (b);                                               \
        NS_PASTE_(ns_left_, n)                                                                     \
        comparison NS_PASTE_(ns_right_, n) ? NS_PASTE_(ns_left_, n) : NS_PASTE_(ns_right_, n);     \
    })
#define NS_MAGNITUDE_(a, n)                                                                        \
    __extension__({                                                                                \
        __typeof__(a) NS_PASTE_(ns_value_, n) = (a);                                               \
        NS_PASTE_(ns_value_, n) < 0 ? -NS_PASTE_(ns_value_, n) : NS_PASTE_(ns_value_, n);          \
    })
#ifndef MIN
#define MIN(a, b) NS_CHOOSE_(a, <, b, __COUNTER__)
#endif
#ifndef MAX
#define MAX(a, b) NS_CHOOSE_(a, >, b, __COUNTER__)
#endif
#ifndef ABS
#define ABS(a) NS_MAGNITUDE_(a, __COUNTER__)
#endif
#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

enum { NSNotFound = NSIntegerMax };

#ifdef __OBJC__

typedef NS_ENUM(NSInteger, NSComparisonResult) {
    NSOrderedAscending = -1,
    NSOrderedSame,
    NSOrderedDescending,
};

// "Concurrent" permits concurrency; these collections never use it. Every sort is stable.
typedef NS_OPTIONS(NSUInteger, NSEnumerationOptions) {
    NSEnumerationConcurrent = 1 << 0,
    NSEnumerationReverse = 1 << 1,
};

typedef NS_OPTIONS(NSUInteger, NSSortOptions) {
    NSSortConcurrent = 1 << 0,
    NSSortStable = 1 << 4,
};

@class NSString, Protocol;

NS_ASSUME_NONNULL_BEGIN

typedef NSComparisonResult (^NSComparator)(id first, id second);

// Writes "date time name[pid:tid] message" to standard error, in one write.
FOUNDATION_API void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);
FOUNDATION_API void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0);

FOUNDATION_API NSString *NSStringFromClass(Class _Nullable aClass);
FOUNDATION_API NSString *NSStringFromSelector(SEL _Nullable selector);
FOUNDATION_API NSString *NSStringFromProtocol(Protocol *_Nullable protocol);
FOUNDATION_API Class _Nullable NSClassFromString(NSString *_Nullable name);
FOUNDATION_API SEL NSSelectorFromString(NSString *_Nullable name);
FOUNDATION_API Protocol *_Nullable NSProtocolFromString(NSString *_Nullable name);

// Measures the first type of an encoding, and returns what follows it.
FOUNDATION_API const char *NSGetSizeAndAlignment(const char *type, NSUInteger *_Nullable size,
                                                 NSUInteger *_Nullable alignment);

// A program may need nothing but the library's categories, such as -[NSObject description]. This
// reference keeps a linker from dropping the library as unused.
static void (*const NSFoundationAnchor_)(NSString *, va_list)
    __attribute__((used, retain)) = NSLogv;

NS_ASSUME_NONNULL_END

#endif
#endif
