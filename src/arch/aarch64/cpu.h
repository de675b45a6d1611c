// What C cannot express on AArch64.
#pragma once

#include "base/compiler.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

// Restartable sequences cannot be tested under qemu-user, so counts are never biased here.
enum { CPU_HAS_RESTARTABLE_STORE = 0, CPU_HAS_NEAR_CALLS = 0 };
#define cpu_restartable_store(word, value, size, guard, expected, rseq_offset) false

// Whether the code at a return address is the compiler's marker for a claim: mov x29, x29.
FAST bool cpu_caller_claims_result(const void *return_address) {
    return *(const uint32_t *)return_address == 0xaa1d03fd;
}

// Whether the code between two return addresses only carries the first call's result through the
// stack into the second. Unoptimised code does that after a call that may throw.
static inline bool cpu_only_spills_result(const void *start, const void *end) {
    // str x0, slot; b to the next instruction; ldr x0, slot; the marker; bl
    enum { BRANCH_TO_NEXT = 0x14000001, STORE_TO_LOAD = 1 << 22 };
    const uint32_t *code = start;
    return end == code + 5 && code[1] == BRANCH_TO_NEXT && code[2] == code[0] + STORE_TO_LOAD &&
           cpu_caller_claims_result(code + 3);
}

// Unlike the compiler's built-ins, this does not make its caller set up a frame.
FAST uintptr_t cpu_stack_pointer(void) {
    uintptr_t pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

FAST void cpu_pause(void) { __asm__ volatile("isb"); }

static inline void cpu_start(void) {}
