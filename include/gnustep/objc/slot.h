// What method lookups return.
#ifndef __OBJC_SLOT_H_INCLUDED__
#define __OBJC_SLOT_H_INCLUDED__
#pragma GCC system_header

#include <objc/objc.h>

/// The start of a `Method`.
struct objc_slot2 {
    IMP method;
};

/// Changes whenever a kept slot may have stopped being the one that a lookup would find.
#if defined(__cplusplus) && !defined(__clang__)
OBJC_EXPORT volatile uint64_t objc_method_cache_version;
#else
OBJC_EXPORT _Atomic(uint64_t) objc_method_cache_version;
#endif

/// The older form. Only `types`, `method` and `selector` are set.
struct objc_slot {
    Class owner;
    Class cachedFor;
    const char *types;
    int version;
    IMP method;
    SEL selector;
};

#endif
