// What a program's copy of the entry points and the library tell each other. See imports.h.
#pragma once

#include "base/hooks.h"
#include "near/imports.h"
#include "object/accessor.h"
#include "object/pool.h"
#include "object/stack.h"
#include "object/sync.h"
#include "object/weak_cell.h"

#include <near-build.h>

struct near_connection {
#define NEAR_ADDRESS(name) const void *name##_address;
#define NEAR_OFFSET(name) ptrdiff_t name##_offset;
#define NEAR_VALUE(name) typeof(name) name##_value;
    // From the program: where its calls would otherwise go.
    NEAR_ENTRIES(NEAR_ADDRESS)
    // From the library.
    NEAR_FUNCTIONS(NEAR_ADDRESS)
    NEAR_VARIABLES(NEAR_ADDRESS)
    NEAR_THREAD_VARIABLES(NEAR_OFFSET)
    NEAR_CONSTANTS(NEAR_VALUE)
};

// The library's. Constructors run one at a time.
INTERNAL bool near_has_connected;

// Why no copy at all may connect, or null.
const char *near_objection(void);

// Declares NAME_code, the function of that name, whatever its type.
#define NEAR_DECLARE_CODE(name) extern void name##_code(void) __asm__(#name);

#pragma GCC visibility push(default)
NEAR_ENTRIES(NEAR_DECLARE_CODE)
#pragma GCC visibility pop
