// What code compiled for the GNUstep ABI calls, beyond <objc/objc-abi.h>.
#ifndef OBJC_GNUSTEP_ABI_H
#define OBJC_GNUSTEP_ABI_H
#pragma GCC system_header

#include <objc/runtime.h>
#include <unwind.h>

/// Each image's constructor calls this with the bounds of its sections.
struct objc_init;
OBJC_EXPORT void __objc_load(struct objc_init *image);

/// Synthesized accessors of structures and of C++ objects.
OBJC_EXPORT void objc_getPropertyStruct(void *to, void *ivar, ptrdiff_t size, BOOL atomic,
                                        BOOL strong);
OBJC_EXPORT void objc_setPropertyStruct(void *ivar, void *from, ptrdiff_t size, BOOL atomic,
                                        BOOL strong);
OBJC_EXPORT void objc_getCppObjectAtomic(void *to, const void *ivar,
                                         void (*copy)(void *to, const void *from));
OBJC_EXPORT void objc_setCppObjectAtomic(void *ivar, const void *from,
                                         void (*copy)(void *to, const void *from));

/// The unwinder's entries for Objective-C and Objective-C++ frames.
OBJC_EXPORT _Unwind_Reason_Code __gnustep_objc_personality_v0(int version, _Unwind_Action actions,
                                                              uint64_t exception_class,
                                                              struct _Unwind_Exception *unwind,
                                                              struct _Unwind_Context *frame);
OBJC_EXPORT _Unwind_Reason_Code __gnustep_objcxx_personality_v0(int version, _Unwind_Action actions,
                                                                uint64_t exception_class,
                                                                struct _Unwind_Exception *unwind,
                                                                struct _Unwind_Context *frame);

/// The C++ type information of `@catch (id)`, and the virtual table of each class's.
OBJC_EXPORT struct cxx_type __objc_id_type_info;
OBJC_EXPORT struct cxx_type_vtable _ZTVN7gnustep7libobjc22__objc_class_type_infoE;

#endif
