// What the runtime tells a memory checker that watches the program. The library itself need not be
// instrumented.
#pragma once

#include "base/compiler.h"

// Whether ASan, LSan, MSan, TSan or Valgrind is present. They need to see each object as one block.
bool sanitizer_watches_memory(void);

__attribute__((weak, visibility("default"))) void __tsan_acquire(void *address);
__attribute__((weak, visibility("default"))) void __tsan_release(void *address);

__attribute__((weak, visibility("default"))) void __asan_report_load8(void *address);
__attribute__((weak, visibility("default"))) int __sanitizer_get_ownership(const void *address);

FAST bool sanitizer_is_asan(void) { return unlikely(__asan_report_load8 != 0); }

// Has ASan, if it is present, show where the object was made and freed, and end the program.
FAST void sanitizer_report_freed(void *object) {
    if (sanitizer_is_asan()) __asan_report_load8(object);
}

FAST bool sanitizer_watches_threads(void) {
    return MAY_BE_WATCHED && unlikely(__tsan_acquire != 0);
}

SPARES_REGISTERS void sanitizer_tell(void (*event)(void *), void *address);

// TSan cannot see our atomics. What precedes a release of an address precedes a later acquire.
FAST void sanitizer_release(void *address) {
    if (sanitizer_watches_threads()) sanitizer_tell(__tsan_release, address);
}

FAST void sanitizer_acquire(void *address) {
    if (sanitizer_watches_threads()) sanitizer_tell(__tsan_acquire, address);
}
