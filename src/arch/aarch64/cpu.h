// What C cannot express on AArch64.
#pragma once

#include "base/compiler.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Restartable sequences cannot be tested under qemu-user, so counts are never biased here.
enum { CPU_HAS_RESTARTABLE_STORE = 0 };
#define cpu_restartable_store(word, value, size, guard, expected, rseq_offset) false

// Whether the code at a return address is the compiler's marker for a claim: mov x29, x29.
FAST bool cpu_caller_claims_result(const void *return_address) {
    return *(const uint32_t *)return_address == 0xaa1d03fd;
}

// Unlike the compiler's built-ins, this does not make its caller set up a frame.
FAST uintptr_t cpu_stack_pointer(void) {
    uintptr_t pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

FAST void cpu_pause(void) { __asm__ volatile("isb"); }

static inline void cpu_start(void) {}
