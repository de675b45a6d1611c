// The program's side of a connection. These are the only variables that the copy may have.
#include "near/connection.h"

#include <objc/objc-internal.h>

#pragma weak _objc_connectNearCalls // an older library has none

#define DEFINE_TARGET(name) const void *name##_target;
#define DEFINE_POINTER(name) const void *name##_address __asm__(#name);
#define DEFINE_OFFSET(name) ptrdiff_t name##_offset __asm__(#name);
#define DEFINE_COPY(name) typeof(name) name;
NEAR_FUNCTIONS(DEFINE_TARGET)
NEAR_VARIABLES(DEFINE_POINTER)
NEAR_THREAD_VARIABLES(DEFINE_OFFSET)
NEAR_CONSTANTS(DEFINE_COPY)

uintptr_t near_threshold = UINTPTR_MAX;

// A send leaves its hit path for a receiver with any of these bits.
atomic_uintptr_t near_refused_bits = UINTPTR_MAX;

static void connect_to_library(void) {
    // One by one: for a table of them, gold would give a non-PIE program addresses of its own.
    struct near_connection connection;
#define GIVE_BINDING(name) connection.name##_address = (const void *)name##_code;
    NEAR_ENTRIES(GIVE_BINDING)
    if (!_objc_connectNearCalls || !_objc_connectNearCalls(NEAR_BUILD, &connection)) return;

#define TAKE_TARGET(name) name##_target = connection.name##_address;
#define TAKE_ADDRESS(name) name##_address = connection.name##_address;
#define TAKE_OFFSET(name) name##_offset = connection.name##_offset;
#define TAKE_VALUE(name) name = connection.name##_value;
    NEAR_FUNCTIONS(TAKE_TARGET)
    NEAR_VARIABLES(TAKE_ADDRESS)
    NEAR_THREAD_VARIABLES(TAKE_OFFSET)
    NEAR_CONSTANTS(TAKE_VALUE)
    // Release: a library's constructor may have started threads that are in the program already.
    __atomic_store_n(&near_threshold, 0, __ATOMIC_RELEASE);
    atomic_store_explicit(&near_refused_bits, ABI_PACKS_ISA ? ~ISA_MASK : ABI_TAG_MASK,
                          memory_order_release);
}

// Just after the runtime's own constructor, in a static link.
__attribute__((used,
               section(".init_array.00041"))) static void (*const start)(void) = connect_to_library;
