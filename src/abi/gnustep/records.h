// What clang emits for the GNUstep ABI, beyond the records in abi.h.
#pragma once

#include "abi.h"

// `objc_class.info`. A direct class method tests the second to see whether it must initialize.
enum { INFO_META = 1 << 0, INFO_INITIALIZED = 1 << 8 };

// `objc_ivar.flags`.
enum { IVAR_OWNERSHIP_MASK = 3, IVAR_ALIGNMENT_SHIFT = 3, IVAR_ALIGNMENT_MASK = 63 };

struct method_list {
    void *unused;
    int count;
    size_t stride;
    struct objc_method first;
};

struct ivar_list {
    int count;
    size_t stride;
    struct objc_ivar first;
};

struct property_list {
    int count, stride;
    void *unused;
    struct objc_property first;
};

struct protocol_list {
    void *unused;
    size_t count;
    void *first;
};

struct objc_category {
    const char *name, *class_name;
    struct method_list *instance_methods, *class_methods;
    struct protocol_list *protocols;
    struct property_list *instance_properties, *class_properties;
};

struct declaration_list {
    int count, stride;
    struct declaration {
        SEL name;
        const char *extended_types;
    } first;
};

struct protocol_record {
    uintptr_t version;
    const char *name;
    struct protocol_list *protocols;
    struct declaration_list *methods[2][2]; // by optional, then by class
    struct property_list *properties[2][2]; // by class, then by optional
};

struct alias_record {
    const char *name;
    Class *cls;
};

struct string_record {
    Class isa;
    uint32_t flags, length, size, hash;
    const char *text;
};

// The bounds of an image's sections. Any entry may be all zero.
struct objc_init {
    uint64_t version;
    struct objc_selector *selectors, *selectors_end;
    Class *classes, *classes_end;
    Class *class_references, *class_references_end;
    struct objc_category *categories, *categories_end;
    struct protocol_record *protocols, *protocols_end;
    void **protocol_references, **protocol_references_end;
    struct alias_record *aliases, *aliases_end;
    struct string_record *strings, *strings_end;
};
