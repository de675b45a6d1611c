// What C cannot express on x86-64.
#pragma once

#include "base/compiler.h"
#include "vectors.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { CPU_HAS_RESTARTABLE_STORE = 1, CPU_HAS_NEAR_CALLS = 1 };

#define CPU_RESTARTABLE_STORE(type)                                                                \
    __asm__ goto(                                                                                  \
        ".pushsection .data.rel.ro, \"aw\"\n"                                                      \
        ".balign 32\n"                                                                             \
        "3: .long 0, 0\n"                                                                          \
        ".quad 1f, 2f - 1f, 4f\n"                                                                  \
        ".popsection\n"                                                                            \
        "leaq 3b(%%rip), %%r11\n"                                                                  \
        "movq %%r11, %%fs:8(%[offset])\n"                                                          \
        "1: cmpq %[expected], %[guard]\n"                                                          \
        "jne %l[refused]\n"                                                                        \
        "mov %[value], %[word]\n"                                                                  \
        "2:\n"                                                                                     \
        ".pushsection .text.unlikely.restart, \"ax\"\n"                                            \
        ".byte 0x0f, 0xb9, 0x3d\n" /* makes the signature an undefined instruction */              \
        ".long 0x53053053\n"       /* glibc's RSEQ_SIG */                                          \
        "4: jmp %l[refused]\n"                                                                     \
        ".popsection"                                                                              \
        :                                                                                          \
        : [word] "m"(*(type *)word), [value] "r"((type)value), [guard] "m"(*(uintptr_t *)guard),   \
          [expected] "r"(expected), [offset] "r"(rseq_offset)                                      \
        : "r11", "cc", "memory"                                                                    \
        : refused)

// Stores the 2 or 8 bytes of `value` if `*guard` is `expected`, as one restartable sequence: if the
// thread is preempted, signalled or sent a barrier between the two, nothing is stored.
// `rseq_offset` locates the thread's struct rseq, whose second word names the current sequence.
FAST bool cpu_restartable_store(void *word, uintptr_t value, size_t size, atomic_uintptr_t *guard,
                                uintptr_t expected, ptrdiff_t rseq_offset) {
    if (size == sizeof(uint16_t))
        CPU_RESTARTABLE_STORE(uint16_t);
    else
        CPU_RESTARTABLE_STORE(uint64_t);
    return true;
refused:
    return false;
}

// Whether the code at a return address hands the result straight to another call.
FAST bool cpu_caller_claims_result(const void *return_address) {
    static const unsigned char move_result_to_argument[] = {0x48, 0x89, 0xc7};
    const unsigned char *code = return_address;
    return memcmp(code, move_result_to_argument, 3) == 0 && (code[3] == 0xe8 || code[3] == 0xff);
}

// Whether the code between two return addresses only carries the first call's result through the
// stack into the second. Unoptimised code does that after a call that may throw.
static inline bool cpu_only_spills_result(const unsigned char *code, const unsigned char *end) {
    enum { SHORTEST = 15, LONGEST = 24, NEAR_FRAME = 0x45, FAR_FRAME = 0x85, TO_ARGUMENT = 0x38 };
    if ((size_t)(end - code) - SHORTEST > LONGEST - SHORTEST || memcmp(code, "\x48\x89", 2) != 0 ||
        (code[2] != NEAR_FRAME && code[2] != FAR_FRAME))
        return false;
    // mov %rax, slot(%rbp); jmp to the next instruction; mov slot(%rbp), %rdi; call
    size_t move = code[2] == NEAR_FRAME ? 4 : 7, jump = code[move] == 0xeb ? 2 : 5;
    const unsigned char *load = code + move + jump;
    return load + move + 5 == end &&
           memcmp(code + move, jump == 2 ? "\xeb" : "\xe9\0\0\0", jump) == 0 &&
           memcmp(load, "\x48\x8b", 2) == 0 && load[2] == (code[2] | TO_ARGUMENT) &&
           memcmp(load + 3, code + 3, move - 3) == 0;
}

// Unlike the compiler's built-ins, this does not make its caller set up a frame.
FAST uintptr_t cpu_stack_pointer(void) {
    uintptr_t pointer;
    __asm__ volatile("mov %%rsp, %0" : "=r"(pointer));
    return pointer;
}

FAST void cpu_pause(void) { __builtin_ia32_pause(); }

// Zen 5, which alone has family 0xf + 0xb, predicts a far branch as well as a near one.
static inline bool cpu_minds_far_branches(void) {
    enum { FAMILY_FIELDS = 0x0ff00f00, ZEN_5 = 0x00b00f00 };
    unsigned signature = __x86_get_cpuid_feature_leaf(CPUID_INDEX_1)->cpuid_array[0];
    return (signature & FAMILY_FIELDS) != ZEN_5;
}

// What a cache miss must preserve. send.S defines it.
INTERNAL unsigned char cpu_vectors;

static inline void cpu_start(void) { cpu_vectors = vectors_of_processor(); }
