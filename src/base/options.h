// The switches: environment variables that are read once, at start. Set-uid programs ignore them.
#pragma once

#include "base/compiler.h"

// clang-format off
#define OPTION_TABLE(OPTION) \
    OPTION(help, "OBJC_HELP", "list these switches") \
    OPTION(print_options, "OBJC_PRINT_OPTIONS", "list the switches that are set") \
    OPTION(print_fast_paths, "OBJC_PRINT_FAST_PATHS", "say which heap, counts and calls are in use, and why") \
    OPTION(print_load_methods, "OBJC_PRINT_LOAD_METHODS", "log each +load") \
    OPTION(print_initialize_methods, "OBJC_PRINT_INITIALIZE_METHODS", "log each +initialize") \
    OPTION(print_custom_awz, "OBJC_PRINT_CUSTOM_AWZ", "log classes that override +alloc or +allocWithZone:") \
    OPTION(print_custom_rr, "OBJC_PRINT_CUSTOM_RR", "log classes that override -retain, -release and kin") \
    OPTION(print_custom_core, "OBJC_PRINT_CUSTOM_CORE", "log classes that override +new, -class and kin") \
    OPTION(debug_duplicate_classes, "OBJC_DEBUG_DUPLICATE_CLASSES", "=FATAL: stop when two images define one class") \
    OPTION(debug_weak_errors, "OBJC_DEBUG_WEAK_ERRORS", "=FATAL: stop when a weak variable was changed behind the runtime's back") \
    OPTION(debug_sync_errors, "OBJC_DEBUG_SYNC_ERRORS", "warn when objc_sync_exit fails; =FATAL: stop") \
    OPTION(zombies, "OBJC_ZOMBIES", "keep dead objects, and report any message to one") \
    OPTION(ns_zombies, "NSZombieEnabled", "the same as OBJC_ZOMBIES") \
    OPTION(system_heap, "OBJC_SYSTEM_HEAP", "put every object in calloc memory") \
    OPTION(disable_biased_counts, "OBJC_DISABLE_BIASED_COUNTS", "make every count and lock atomic") \
    OPTION(disable_near_calls, "OBJC_DISABLE_NEAR_CALLS", "send every call to the library, even if the program has its own copy") \
    OPTION(force_near_calls, "OBJC_FORCE_NEAR_CALLS", "GNUstep ABI: give the program its own copy even where the processor gains nothing") \
    OPTION(disable_nonpointer_isa, "OBJC_DISABLE_NONPOINTER_ISA", "give every object a raw isa") \
    OPTION(disable_tagged_pointers, "OBJC_DISABLE_TAGGED_POINTERS", "make no tagged pointers") \
    OPTION(disable_tag_obfuscation, "OBJC_DISABLE_TAG_OBFUSCATION", "leave the bits of tagged pointers readable")
// clang-format on

enum { SWITCH_OFF, SWITCH_ON, SWITCH_FATAL };

struct options {
#define OPTION_FIELD(field, variable, help) unsigned char field;
    OPTION_TABLE(OPTION_FIELD)
};
INTERNAL struct options options;

void options_read(void);
