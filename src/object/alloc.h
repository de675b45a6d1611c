// The allocation path, under objc4's names: people learn it by setting breakpoints on them.
//
//     objc_alloc -> callAlloc -> _objc_rootAllocWithZone -> _class_createInstanceFromZone
//                                                             -> instanceSize, heap,
//                                                             initInstanceIsa
#pragma once

#include "base/hooks.h"
#include "base/memory.h"
#include "base/probe.h"
#include "dispatch/lookup.h"
#include "object/state.h"

#include <objc/objc-internal.h>

enum {
    CREATE_CONSTRUCTS = 1,       // run .cxx_construct
    CREATE_REPORTS_FAILURE = 2,  // to the bad-alloc handler
    CREATE_IN_SYSTEM_MEMORY = 4, // so that the caller may free() it
    CREATE_AS_ALLOC = CREATE_CONSTRUCTS | CREATE_REPORTS_FAILURE,
    CREATE_FOR_CALLER = ABI_CALLERS_FREE_INSTANCES ? CREATE_IN_SYSTEM_MEMORY : 0,
};

FAST size_t word_align(size_t size) { return round_up(size, 8); }
FAST size_t align16(size_t size) { return round_up(size, 16); }

// The flags hold the size + 8, so that one mask rounds it up to 16.
FAST size_t fastInstanceSize(uint32_t flags, size_t extra_bytes) {
    size_t cached = flags & CLASS_SIZE_MASK;
    if (__builtin_constant_p(extra_bytes) && !extra_bytes) return cached & ~(size_t)15;
    return align16(cached - 8 + extra_bytes);
}

// The bytes to ask of the heap for an instance of a realized class; SIZE_MAX if they overflow.
FAST size_t instanceSize(Class cls, size_t extra_bytes) {
    PROBE_CALL(cls);
    uint32_t flags = class_flags(cls);
    size_t size = extra_bytes > PTRDIFF_MAX ? SIZE_MAX
                  : flags & CLASS_SIZE_MASK
                      ? fastInstanceSize(flags, extra_bytes)
                      : align16(word_align(class_rw(cls)->instance_size) + extra_bytes);
    PROBE(PROBE_SIZE, cls, extra_bytes, size);
    return size;
}

// Also true until the class's +initialize has finished.
FAST bool hasCustomAWZ(Class cls) {
    bool is_custom = !(class_flags(class_meta(cls)) & CLASS_DEFAULT_AWZ);
    PROBE(PROBE_AWZ_DECISION, cls, is_custom, 0);
    return is_custom;
}

FAST bool canAllocNonpointer(Class cls) { return !(class_flags(cls) & CLASS_RAW_ISA); }

// Relaxed: no other thread has the object yet.
FAST void initIsa(id object, Class cls, bool nonpointer, bool has_destructor) {
    PROBE_CALL(object);
    uintptr_t isa = nonpointer ? isa_fresh(cls, has_destructor) : (uintptr_t)cls;
    if (!ABI_PACKS_ISA && likely(range_contains(object)))
        atomic_store_explicit(state_word_in_heap(object), STATE_FRESH, memory_order_relaxed);
    atomic_store_explicit(isa_word(object), isa, memory_order_relaxed);
    PROBE(PROBE_ISA, object, isa, 0);
}

FAST void initInstanceIsa(id object, Class cls, bool has_destructor) {
    PROBE_CALL(object);
    initIsa(object, cls, ABI_PACKS_ISA, has_destructor);
}

// The whole path for the usual class. Null means only "take the general path", which
// is the one that the inspect and debug libraries always take.
FAST id try_create_instance(Class cls, uint32_t flags, size_t extra_bytes, unsigned how) {
    if (EVERY_SEND_IS_MADE || unlikely(!(flags & CLASS_PLAIN_ALLOC))) return nil;
    size_t size = fastInstanceSize(flags, extra_bytes);
    if (extra_bytes && (extra_bytes > HEAP_LARGEST_DIRECT || size > HEAP_LARGEST_DIRECT))
        return nil;
    id object = how & CREATE_IN_SYSTEM_MEMORY ? heap_try_allocate_from_system(size)
                                              : heap_try_allocate(size);
    if (likely(object)) initInstanceIsa(object, cls, flags & CLASS_DESTRUCTS);
    return object;
}

// `how` is a set of CREATE_ flags. A zone that is not null gives system memory and a raw isa.
id _class_createInstanceFromZone(Class cls, size_t extra_bytes, void *zone, unsigned how);

// What NSObject's +allocWithZone: does, and +alloc too unless that one is overridden.
FAST id create_instance(Class cls, size_t extra_bytes, unsigned how) {
    id object = try_create_instance(cls, class_flags(cls), extra_bytes, how);
    return likely(object) ? object : _class_createInstanceFromZone(cls, extra_bytes, NULL, how);
}

FAST id send_alloc(Class cls, bool with_zone) {
    if (!ABI_HAS_ROOT_CLASS && class_flags(class_meta(cls)) & CLASS_DEFAULT_LIBRARY_AWZ)
        return hooks.library_alloc(cls, 0, NULL);
    return with_zone ? send_message_with((id)cls, selectors.allocWithZone, NULL)
                     : send_message((id)cls, selectors.alloc);
}

id alloc_after_initialize(Class cls, bool with_zone);

FAST id callAlloc(Class cls, bool check_nil, bool with_zone) {
    PROBE_CALL(cls);
    if (check_nil && unlikely(!cls)) return nil;
    if (likely(!hasCustomAWZ(cls)))
        return EVERY_SEND_IS_MADE ? _objc_rootAllocWithZone(cls, NULL)
                                  : create_instance(cls, 0, CREATE_AS_ALLOC);
    if (!ABI_SENDS_FIRST_ALLOC && unlikely(!(class_flags(cls) & CLASS_INITIALIZED)))
        return alloc_after_initialize(cls, with_zone);
    return send_alloc(cls, with_zone);
}

id alloc_init_slowly(Class cls);

// [[cls alloc] init], for a class that is not Nil.
FAST id alloc_init(Class cls) {
    if (EVERY_SEND_IS_MADE) return send_message(callAlloc(cls, false, false), selectors.init);
    if (unlikely(hasCustomAWZ(cls))) return alloc_init_slowly(cls);
    uint32_t flags = class_flags(cls);
    id object = try_create_instance(cls, flags, 0, CREATE_AS_ALLOC);
    if (unlikely(!object)) return alloc_init_slowly(cls);
    return likely(flags & CLASS_DEFAULT_INIT) ? object : send_message(object, selectors.init);
}
