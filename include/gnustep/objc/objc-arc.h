// Reference counting: the calls that ARC makes, and those for writing a root class.
#ifndef __OBJC_ARC_INCLUDED__
#define __OBJC_ARC_INCLUDED__
#pragma GCC system_header

#include <objc/objc-abi.h>

// These four use the runtime's own count and send neither `-retain` nor `-release`. A class whose
// methods do just that says so by implementing `-_ARCCompliantRetainRelease`.

OBJC_EXPORT id objc_retain_fast_np(id object);
OBJC_EXPORT void objc_release_fast_np(id object);
/// Releases, and says whether that was the last reference. If so, the caller sends `-dealloc`.
OBJC_EXPORT BOOL objc_release_fast_no_destroy_np(id object);
/// 0 once the object is deallocating.
OBJC_EXPORT size_t object_getRetainCount_np(id object);

/// Clears the weak references to a dying object. NO, with nothing done, if it is still retained.
OBJC_EXPORT BOOL objc_delete_weak_refs(id object);

/// How many releases this thread's pools owe: in all, and to one object.
OBJC_EXPORT unsigned long objc_arc_autorelease_count_np(void);
OBJC_EXPORT unsigned long objc_arc_autorelease_count_for_object_np(id object);

#endif
