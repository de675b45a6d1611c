// Classes at run time.
//
// A compiled class is realized on first use, together with its metaclass: it gets a class_rw, a
// place in the tree of subclasses, and the word of flags that the fast paths read. The class lock
// guards every change to any of them, to method caches and to protocols.
#pragma once

#include "arch/send.h"
#include "base/lock.h"
#include "model/isa.h"
#include "model/named.h"
#include "model/reader.h"

// `cls->flags`. All are 0 until the class is realized; class_refresh derives them.
enum {
    CLASS_META = 1 << 0,
    CLASS_RAW_ISA = 1 << 1,     // its instances have one
    CLASS_DESTRUCTS = 1 << 2,   // it or a superclass has .cxx_destruct
    CLASS_SIZE_MASK = 0x1ff8,   // instance size + 8, or 0 if that does not fit
    CLASS_CONSTRUCTS = 1 << 13, // it or a superclass has .cxx_construct
    CLASS_REALIZED = 1 << 14,
    CLASS_INITIALIZED = 1 << 15,
    CLASS_PLAIN_ALLOC = 1 << 16,       // an instance is a small slot and an isa, and nothing more
    CLASS_FREES_DIRECTLY = 1 << 17,    // the last release has nothing to run
    CLASS_INITIATES_DEALLOC = 1 << 18, // the last release sends -_objc_initiateDealloc
    CLASS_HIDDEN = 1 << 19,
    CLASS_DESTRUCTS_DIRECTLY = 1 << 20, // the last release has only destructors to run
    CLASS_IMMORTAL = 1 << 21,           // its instances are static, and have no count
    // The class is initialized, and overrides no method of the group. See overrides.h.
    CLASS_DEFAULT_SHIFT = 24,
    CLASS_DEFAULT_AWZ = 1 << 24,
    CLASS_DEFAULT_RR = 1 << 25,
    CLASS_DEFAULT_CORE = 1 << 26,
    CLASS_DEFAULT_INIT = DEFAULT_INIT_FLAG,
    CLASS_DEFAULT_DEALLOC = 1 << 28,
    CLASS_DEFAULT_LIBRARY_AWZ = 1 << 29, // they would only call hooks.library_alloc
};

enum initialization { NOT_INITIALIZED, INITIALIZING, AWAITING_SUPERCLASS, ABANDONED, INITIALIZED };

struct class_rw {
    const void *ro; // the compiler's record; null for a class built at run time
    const char *name;
    Class nonmeta; // the class itself, or a metaclass's one instance
    Class first_subclass, next_sibling, previous_sibling;

    // The newest come first, but ivars are in the order of their declaration.
    struct span *_Atomic methods, *_Atomic protocols;
    struct named_list properties, ivars;
    struct span *compiled_methods;    // the class record's own; the last of `methods`, or null
    struct address_map *method_index; // only for a class with many methods
    void *kept_strings;               // a tree for tsearch: attributes that replaced others
    Method cxx_construct, cxx_destruct;
    struct method_cache *_Atomic private_cache; // see cache.h

    const uint8_t *strong_layout, *weak_layout;
    uintptr_t initializing_thread;
    uint32_t ivars_start, instance_size, alignment; // the size is not rounded
    uint32_t method_count;
    uint32_t spare_methods; // unused records after that of the newest span of `methods`
    uint32_t own_flags;     // where they arise: META, RAW_ISA, INITIATES_DEALLOC, HIDDEN, IMMORTAL
    int version;
    uint8_t vouched, overridden, custom; // see overrides.h
    uint8_t initialization;
    bool uses_arc, is_built, is_registered, was_loaded;
};

INTERNAL lock_t class_lock;
FAST void classes_lock(void) { lock_acquire(&class_lock, LOCK_CLASSES); }
FAST void classes_unlock(void) { lock_release(&class_lock, LOCK_CLASSES); }

// What the tombstone of a freed object points to. It has no flags and no methods.
INTERNAL struct objc_class freed_class;

// Acquire: a flag is set after whatever it vouches for, +initialize included.
FAST uint32_t class_flags(Class cls) {
    return atomic_load_explicit(&cls->flags, memory_order_acquire);
}

// For a realized class.
FAST struct class_rw *class_rw(Class cls) { return cls->bits; }

FAST Class class_meta(Class cls) { return isa_class(isa_load((id)cls)); }

// Lock-free readers use this, since class_setSuperclass may be writing.
FAST Class class_super(Class cls) { return __atomic_load_n(&cls->superclass, __ATOMIC_ACQUIRE); }

FAST Class tagged_class(const void *pointer) {
    uintptr_t bits = (uintptr_t)pointer, index = bits & ABI_TAG_INDEX_MASK;
    Class *slot = unlikely(index == tagged_extended_index)
                      ? &tagged_extended_classes[bits >> 4 & 255]
                      : &tagged_classes[index];
    return __atomic_load_n(slot, __ATOMIC_ACQUIRE);
}

// For an object with an isa.
FAST Class isa_class_of(id object) { return isa_class(isa_load(object)); }

// For any object. Nil for nil, and for a tag that has no class.
FAST Class class_of(id object) {
    return has_isa(object) ? isa_class_of(object) : object ? tagged_class(object) : Nil;
}

void class_realize_locked(Class cls);
void class_realize_slowly(Class cls);

FAST struct class_rw *class_realized(Class cls) {
    if (unlikely(!(class_flags(cls) & CLASS_REALIZED))) class_realize_slowly(cls);
    return class_rw(cls);
}

// For a realized class.
FAST bool class_descends_from(Class cls, Class ancestor) {
    for (; cls; cls = class_super(cls))
        if (cls == ancestor) return true;
    return false;
}

// The rest need the class lock.

// Gives a class its record and its place under `superclass`, which is realized or Nil.
void class_install(Class cls, struct class_rw *rw, Class superclass);
void class_link(Class cls, Class superclass);
void class_unlink(Class cls);

// Derives the flags from the class's record and its superclass's flags.
void class_refresh(Class cls);
void class_refresh_descendants(Class top);

Class class_next_descendant(Class top, Class cls);

// Visits `top` and every realized class below it, each before its subclasses. Below a root class
// are the metaclasses too.
#define FOR_EACH_DESCENDANT(cls, top)                                                              \
    for (Class cls = (top); cls; cls = class_next_descendant(top, cls))

// The root classes, as siblings.
INTERNAL Class first_root_class;
