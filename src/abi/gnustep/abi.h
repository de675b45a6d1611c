// The GNUstep ABI (gnustep-2.0 to 2.2), as far as the core needs it at compile time.
// model/reader.h asks for the rest, and apple/abi.h says what each constant means.
#pragma once

#define ABI_NAME "the GNUstep ABI"
#define ABI_MODULE "objcore-gnustep"

// Base copies whole objects and reads their isa, so it must be the bare class.
#define ABI_PACKS_ISA 0
// A SEL points to a {name, types} record, of which each image has its own.
#define ABI_SELECTOR_IS_KEY 0
#define ABI_NAMES_EVERY_SEND 1
#define ABI_TAG_MASK 7
#define ABI_TAG_INDEX_MASK 7

#define ABI_CLASS_SUPERCLASS_OFFSET 8
#define ABI_CLASS_CACHE_OFFSET 64
#define ABI_CLASS_FLAGS_OFFSET 80
#define ABI_CLASS_CACHE_MASK_OFFSET 88
#define ABI_METHOD_NAME_OFFSET 8
#define ABI_METHOD_IMP_OFFSET 0

#define ABI_BLOCK_CLASS_NAMES                                                                      \
    "_NSBlock", "_NSConcreteStackBlock", "_NSConcreteMallocBlock", "_NSConcreteGlobalBlock"

#define ABI_NEAR_ENTRIES(X) X(objc_msg_lookup_super)
#define ABI_NEAR_FUNCTIONS(X) X(lookup_super_slowly)

#ifndef __ASSEMBLER__
#include <objc/objc.h>
#include <stdint.h>

enum {
    ABI_HAS_ROOT_CLASS = 0,
    ABI_CALLERS_FREE_INSTANCES = 0,
    ABI_SENDS_AUTORELEASE = 0, // Base's -autorelease ends in objc_autorelease
    ABI_SENDS_RESOLVERS = 0,   // Base does, from objc_proxy_lookup
    ABI_POOL_TOKENS_EXPIRE = 0,
    ABI_DYING_WEAK_TARGET_IS_FATAL = 0,
    ABI_HIDES_CLASSES = 1,
    ABI_WEAK_VARIABLES_MOVE = 1, // NSPointerArray reallocates them, and frees them undestroyed
    ABI_COUNTS_BEFORE_INITIALIZE = 1,
    ABI_LOOK_UP_ASKS_HOOKS = 0,
    ABI_GNU_REFLECTION = 1,
    ABI_CLAIMS_FROM_POOL = 1, // programs have loops with no pool that would otherwise fill memory
    ABI_SENDS_FIRST_ALLOC = 0,
    // libobjc2's header kept free-list links away from an object's ivars.
    ABI_HEAP_DAMAGE_IS_FATAL = 0,
};

// The compiler leaves the words from `cache` to `unused` zero, for the runtime.
struct objc_class {
    Class isa; // null in a metaclass until it is realized, as its superclass is
    Class superclass;
    const char *name;
    long version;
    _Atomic unsigned long info;
    long instance_size; // meaningless until `has_offsets`
    struct ivar_list *ivars;
    struct method_list *methods;
    struct method_cache *_Atomic cache;
    void *bits; // its class_rw, once it is realized
    _Atomic uint32_t flags;
    uint8_t trusted; // see shortcuts.c
    bool has_selector_keys, has_offsets;
    alignas(void *) _Atomic uint32_t cache_mask;
    void *unused;
    struct protocol_list *protocols;
    void *more_unused[2];
    struct property_list *properties;
};

struct objc_selector {
    const char *name; // the key, once its image is loaded
    const char *types;
};

struct objc_method {
    IMP _Atomic imp;
    SEL name;
    const char *types;
};

struct objc_ivar {
    const char *name;
    const char *type;
    int32_t *offset;
    uint32_t size;
    uint32_t flags;
};

struct objc_property {
    const char *name;
    const char *_Atomic attributes;
    const char *type;
    SEL getter, setter;
};
#endif
