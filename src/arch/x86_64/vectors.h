// How wide this processor's vector arguments may be, for the macros of vectors.inc. Foundation
// shares both files: they hold no state.
#pragma once

#define VECTORS_128 0
#define VECTORS_256 1
#define VECTORS_512_COSTLY 2 // one 512-bit instruction lowers the clock, as before Ice Lake
#define VECTORS_512 3

#define VECTOR_AREA_SIZE (8 * 64 + 16)

#ifndef __ASSEMBLER__
#include <sys/platform/x86.h>

// glibc has asked already; in a virtual machine each cpuid of our own would cost 20 to 70 us.
static inline unsigned char vectors_of_processor(void) {
    if (!CPU_FEATURE_ACTIVE(AVX512F)) return CPU_FEATURE_ACTIVE(AVX) ? VECTORS_256 : VECTORS_128;
    return !CPU_FEATURE_ACTIVE(AVX512_VBMI2) && CPU_FEATURE_ACTIVE(XGETBV_ECX_1)
               ? VECTORS_512_COSTLY
               : VECTORS_512;
}
#endif
