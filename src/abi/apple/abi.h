// The Apple ABI, as far as the core needs it at compile time. model/reader.h asks for the rest.
#pragma once

// For messages: what the ABI is called, and its pkg-config module.
#define ABI_NAME "Apple's ABI"
#define ABI_MODULE "objcore"

// Whether counts live in the isa. If not, slab pages keep a state word beside each object.
#define ABI_PACKS_ISA 1
// Whether a SEL is itself the unique pointer to its name. If not, that is its first word.
#define ABI_SELECTOR_IS_KEY 1
// Whether clang emits the _stret and _fpret sends even on AArch64.
#define ABI_NAMES_EVERY_SEND 0
#define ABI_TAG_MASK 1
#define ABI_TAG_INDEX_MASK 15

#define ABI_CLASS_SUPERCLASS_OFFSET 8
#define ABI_CLASS_CACHE_OFFSET 16
#define ABI_CLASS_FLAGS_OFFSET 24
#define ABI_CLASS_CACHE_MASK_OFFSET 28
#define ABI_METHOD_NAME_OFFSET 0
#define ABI_METHOD_IMP_OFFSET 16

#define ABI_BLOCK_CLASS_NAMES                                                                      \
    "NSBlock", "__NSStackBlock__", "__NSMallocBlock__", "__NSGlobalBlock__"

// What this ABI adds to the lists of near/imports.h.
#define ABI_NEAR_ENTRIES(X) X(objc_msgSendSuper2)
#define ABI_NEAR_FUNCTIONS(X)

#ifndef __ASSEMBLER__
#include <objc/objc.h>
#include <stdint.h>

enum {
    ABI_HAS_ROOT_CLASS = 1,         // NSObject, whose -dealloc the last release need not send
    ABI_CALLERS_FREE_INSTANCES = 1, // so class_createInstance must use calloc
    ABI_SENDS_AUTORELEASE = 1,      // to classes that override it
    ABI_SENDS_RESOLVERS = 1,
    ABI_POOL_TOKENS_EXPIRE = 1,
    ABI_DYING_WEAK_TARGET_IS_FATAL = 1,
    ABI_HIDES_CLASSES = 0,            // whether object_getClass skips those marked CLASS_HIDDEN
    ABI_WEAK_VARIABLES_MOVE = 0,      // see object/weak_cell.h
    ABI_COUNTS_BEFORE_INITIALIZE = 0, // whether retain and release may skip their messages then
    ABI_LOOK_UP_ASKS_HOOKS = 1,       // whether objc_lookUpClass does, as objc_getClass always does
    ABI_GNU_REFLECTION = 0,    // whether the few calls in src/api that differ act as libobjc2's do
    ABI_CLAIMS_FROM_POOL = 0,  // whether a caller with ARC takes back what was just autoreleased
    ABI_SENDS_FIRST_ALLOC = 1, // even where it is the default; and -init too, off the fast path
    ABI_HEAP_DAMAGE_IS_FATAL = 1, // a write to a freed object; otherwise a warning
};

struct objc_class {
    Class isa;
    Class superclass;
    struct method_cache *_Atomic cache;
    _Atomic uint32_t flags;      // see model/class.h; the compiler leaves 0 here
    _Atomic uint32_t cache_mask; // see model/cache.h; likewise 0
    void *bits; // the compiler's class_ro until the class is realized, then its class_rw
};

struct objc_method {
    SEL name;
    const char *types;
    IMP _Atomic imp;
};

struct objc_ivar {
    int32_t *offset; // null for an unnamed bit-field; the low half of a wider variable on x86-64
    const char *name;
    const char *type;
    uint32_t alignment_log2;
    uint32_t size;
};

struct objc_property {
    const char *name;
    const char *_Atomic attributes;
};
#endif
