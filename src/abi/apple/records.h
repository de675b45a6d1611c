// The records that clang emits for the Apple ABI.
#pragma once

#include "abi.h"

// Methods, ivars or properties; the entries follow.
struct entry_list {
    uint32_t entry_size_and_flags, count;
};

struct protocol_list {
    uintptr_t count;
    void *entries[];
};

enum { RO_META = 0x1, RO_ROOT = 0x2, RO_ARC = 0x80, RO_WEAK_WITHOUT_ARC = 0x200 };

struct class_ro {
    uint32_t flags, instance_start, instance_size, reserved;
    const uint8_t *strong_layout;
    const char *name;
    struct entry_list *methods;
    struct protocol_list *protocols;
    struct entry_list *ivars;
    const uint8_t *weak_layout;
    struct entry_list *properties;
};

struct category {
    const char *name;
    Class cls;
    struct entry_list *instance_methods, *class_methods;
    struct protocol_list *protocols;
    struct entry_list *instance_properties, *class_properties;
};

struct protocol_record {
    Class isa;
    const char *name;
    struct protocol_list *protocols;
    // Required instance, required class, optional instance, optional class.
    struct entry_list *methods[4];
    struct entry_list *instance_properties;
    uint32_t size, flags;
    const char **extended_types; // for all the methods, in the same order
    const char *demangled_name;
    struct entry_list *class_properties;
};
