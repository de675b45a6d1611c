// Calls that are private on a Mac, but that root classes, Foundations and bridges rely on.
#ifndef _OBJC_INTERNAL_H
#define _OBJC_INTERNAL_H
#pragma GCC system_header

#include <objc/NSObject.h>
#include <objc/objc-abi.h>
#include <objc/objc-tagged.h>
#include <objc/runtime.h>

// MARK: NSObject's methods as functions
// Another root class can build on these. They never send the message that they stand for.

OBJC_EXPORT id _Nullable _objc_rootAlloc(Class _Nonnull cls);
OBJC_EXPORT id _Nullable _objc_rootAllocWithZone(Class _Nonnull cls, objc_zone_t _Nullable zone);
OBJC_EXPORT id _Nonnull _objc_rootInit(id _Nonnull obj);
OBJC_EXPORT void _objc_rootDealloc(id _Nonnull obj);
OBJC_EXPORT id _Nonnull _objc_rootRetain(id _Nonnull obj);
OBJC_EXPORT void _objc_rootRelease(id _Nonnull obj);
OBJC_EXPORT id _Nonnull _objc_rootAutorelease(id _Nonnull obj);
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id _Nonnull obj);
OBJC_EXPORT uintptr_t _objc_rootHash(id _Nonnull obj);
/// Releases, and says whether that was the last reference. If so, the caller sends `-dealloc`.
OBJC_EXPORT bool _objc_rootReleaseWasZero(id _Nonnull obj);
/// Retains, unless the object is deallocating.
OBJC_EXPORT bool _objc_rootTryRetain(id _Nonnull obj);
/// Whether the last reference has gone.
OBJC_EXPORT bool _objc_rootIsDeallocating(id _Nonnull obj);

#ifdef __OBJC__
@interface NSObject ()
/// What `-retainWeakReference` and `-allowsWeakReference` ask.
- (BOOL)_tryRetain;
- (BOOL)_isDeallocating;
@end
#endif

// MARK: Allocation and lifetime

/// Sets what `+alloc` returns when memory runs out or a C++ ivar cannot be built. The default ends
/// the process, naming the class.
OBJC_EXPORT void _objc_setBadAllocHandler(id _Nullable (*_Nonnull newHandler)(Class _Nullable isa));
/// An instance with `extraBytes` at `object_getIndexedIvars`, from the same heap as `+alloc`'s and
/// with the same handler for failure. No message is sent.
OBJC_EXPORT id _Nullable objcore_allocWithExtraBytes(Class _Nullable cls,
                                                     size_t extraBytes) OBJC_RETURNS_RETAINED;
/// The bytes that the heap holds for an instance, as `malloc_size` gives on a Mac; 0 for nil or a
/// tagged pointer. The object must come from `+alloc` or `class_createInstance`.
OBJC_EXPORT size_t objcore_allocationSize(id _Nullable obj);
/// `class_createInstance` up to `num_requested` times. Returns how many it stored in `results`.
OBJC_EXPORT unsigned class_createInstances(Class _Nullable cls, size_t extraBytes,
                                           id _Nonnull *_Nonnull results,
                                           unsigned num_requested) OBJC_ARC_UNAVAILABLE;
/// Makes the last release of an instance of `cls`, or of a subclass, send `-_objc_initiateDealloc`.
/// That method must see that `-dealloc` is sent, then or later.
OBJC_EXPORT void _class_setCustomDeallocInitiation(Class _Nonnull cls);
#define OBJC_SETCUSTOMDEALLOCINITIATION_DEFINED 1
/// Whether the object's count is 1.
OBJC_EXPORT bool objc_isUniquelyReferenced(id _Nullable obj);
#define OBJC_ISUNIQUELYREFERENCED_DEFINED 1

/// `objc_storeWeak` and `objc_initWeak`, but they store nil for an object that is deallocating.
OBJC_EXPORT id _Nullable objc_storeWeakOrNil(id _Nullable *_Nonnull location, id _Nullable obj);
OBJC_EXPORT id _Nullable objc_initWeakOrNil(id _Nullable *_Nonnull location, id _Nullable val);

/// Other names for `objc_autoreleasePoolPush` and `objc_autoreleasePoolPop`.
OBJC_EXPORT void *_Nonnull _objc_autoreleasePoolPush(void);
OBJC_EXPORT void _objc_autoreleasePoolPop(void *_Nonnull context);
/// Lists the objects in this thread's pools on standard error.
OBJC_EXPORT void _objc_autoreleasePoolPrint(void);

/// Added to an association's policy: `objc_removeAssociatedObjects` leaves it, and it is released
/// after the others.
#define _OBJC_ASSOCIATION_SYSTEM_OBJECT (1 << 16)

/// `objc_sync_enter`, but returns NO instead of waiting.
OBJC_EXPORT BOOL objc_sync_try_enter(id _Nonnull obj);

// MARK: Methods and selectors

/// The selector with this name if it exists already, or NULL.
OBJC_EXPORT SEL _Nullable sel_lookUpByName(const char *_Nonnull name);
/// `class_getMethodImplementation` on the object's class.
OBJC_EXPORT IMP _Nonnull object_getMethodImplementation(id _Nullable obj, SEL _Nonnull name);
OBJC_EXPORT IMP _Nonnull object_getMethodImplementation_stret(id _Nullable obj, SEL _Nonnull name)
    OBJC_ARM64_UNAVAILABLE;
/// `class_addMethod` for `count` methods. Returns the selectors that were refused, as a copied
/// list.
OBJC_EXPORT SEL _Nullable *_Nullable class_addMethodsBulk(
    Class _Nullable cls, const SEL _Nonnull *_Nonnull names, const IMP _Nonnull *_Nonnull imps,
    const char *_Nonnull *_Nonnull types, uint32_t count, uint32_t *_Nullable outFailedCount);
/// `class_replaceMethod` for `count` methods.
OBJC_EXPORT void class_replaceMethodsBulk(Class _Nullable cls, const SEL _Nonnull *_Nonnull names,
                                          const IMP _Nonnull *_Nonnull imps,
                                          const char *_Nonnull *_Nonnull types, uint32_t count);
/// Sets a method's code without counting as an override: `objc_alloc`, `objc_retain` and their
/// kin go on skipping the message.
OBJC_EXPORT void _method_setImplementationRawUnsafe(Method _Nonnull m, IMP _Nonnull imp);
/// A protocol method's types with class names and block signatures, or NULL if not recorded.
OBJC_EXPORT const char *_Nullable _protocol_getMethodTypeEncoding(Protocol *_Nonnull proto,
                                                                  SEL _Nonnull sel,
                                                                  BOOL isRequiredMethod,
                                                                  BOOL isInstanceMethod);

typedef struct objc_imp_cache_entry {
    SEL _Nonnull sel;
    IMP _Nonnull imp;
} objc_imp_cache_entry;

/// What the class's method cache holds now, as a copied list.
OBJC_EXPORT objc_imp_cache_entry *_Nullable class_copyImpCache(Class _Nonnull cls,
                                                               int *_Nullable outCount);

// MARK: Classes

/// The classes in the image with this path, as a copied list.
OBJC_EXPORT Class _Nonnull *_Nullable objc_copyClassesForImage(const char *_Nonnull image,
                                                               unsigned int *_Nullable outCount);

typedef enum {
    objc_ivar_memoryUnknown,
    objc_ivar_memoryStrong,
    objc_ivar_memoryWeak,
    objc_ivar_memoryUnretained,
} objc_ivar_memory_management_t;

/// How instances of `cls` own what the ivar holds. Without ARC, only weak ivars are known.
OBJC_EXPORT objc_ivar_memory_management_t _class_getIvarMemoryManagement(Class _Nullable cls,
                                                                         Ivar _Nonnull ivar);

typedef void (*_objc_func_willInitializeClass)(void *_Nullable context, Class _Nonnull cls);

/// Has `func` called before each `+initialize` from now on, and at once for those already begun.
OBJC_EXPORT void _objc_addWillInitializeClassFunc(_objc_func_willInitializeClass _Nonnull func,
                                                  void *_Nullable context);
#define OBJC_WILLINITIALIZECLASSFUNC_DEFINED 1

#ifdef __x86_64__
/// Called at launch by a program's near calls; see <objc/objc-calls.h>. Programs never call it.
OBJC_EXPORT bool _objc_connectNearCalls(const char *_Nonnull build, void *_Nonnull record);
#endif

#endif
