// The entry points that are compiled twice: into the library, and into the archive from which a
// program gets a copy near its own code. See near/imports.h.
//
// A file that defines one has no variable of its own, since each copy would get another.
#pragma once

#include "base/compiler.h"

#include <stdatomic.h>

#ifdef OBJCORE_NEAR
INTERNAL atomic_bool near_is_connected;

// Acquire: the imports are filled in before the flag is set.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENTRY(result, name, parameters, arguments)                                                 \
    FAST result name##_body parameters;                                                            \
    HOT result name##_near parameters {                                                            \
        if (unlikely(!atomic_load_explicit(&near_is_connected, memory_order_acquire)))             \
            return name arguments;                                                                 \
        return name##_body arguments;                                                              \
    }                                                                                              \
    FAST result name##_body parameters
// NOLINTEND(bugprone-macro-parentheses)
#define NEAREST(name) name##_near
// What the name then declares is an offset from the thread pointer.
#define PER_THREAD(type) INTERNAL type __seg_fs
#else
#define ENTRY(result, name, parameters, arguments) HOT result name parameters
#define NEAREST(name) name
#define PER_THREAD(type) INTERNAL _Thread_local type
#endif
