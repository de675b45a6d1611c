// The entry points that are compiled twice: into the library, and into the copy that a program gets
// near its own code. See near/imports.h. Thread-local data that they use is declared PER_THREAD.
//
// A file that defines one has no variable of its own, since each copy would get another.
#pragma once

#include "base/compiler.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#ifdef OBJCORE_NEAR
// All ones until the copy is connected, and then 0. So one comparison with an entry point's first
// argument serves for "not connected" and for "nil".
INTERNAL uintptr_t near_threshold;

// The imports are filled in first, and x86-64 keeps loads in order. An atomic load would not merge
// with the comparison.
FAST bool near_admits(uintptr_t value) {
    bool is_above = value > near_threshold;
    atomic_signal_fence(memory_order_acquire);
    return is_above;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FIRST_ARGUMENT(first, ...) (first)

#define ENTRY(result, name, parameters, arguments)                                                 \
    FAST result name##_body parameters;                                                            \
    HOT result name##_near parameters {                                                            \
        if (likely(near_admits((uintptr_t)FIRST_ARGUMENT arguments))) {                            \
            if (!FIRST_ARGUMENT arguments) unreachable();                                          \
            return name##_body arguments;                                                          \
        }                                                                                          \
        if (unlikely(FIRST_ARGUMENT arguments) || unlikely(!near_admits(1)))                       \
            return name arguments;                                                                 \
        KEEP_APART();                                                                              \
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
#define PER_THREAD(type) INTERNAL thread_local type
#endif
