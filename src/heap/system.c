#include "heap/system.h"

#include "base/hooks.h"
#include "base/memory.h"
#include "base/probe.h"
#include "base/sanitizer.h"
#include "heap/heap.h"

#include <stdlib.h>

__attribute__((weak, visibility("default"))) void *__libc_calloc(size_t count, size_t size);

// Whoever replaces or watches calloc sees objc4's call of it.
static bool calloc_may_be_watched(void) {
    return EVERY_SEND_IS_MADE || !range.pages || calloc != __libc_calloc;
}

void *heap_allocate_from_system(size_t size, size_t alignment) {
    if (size > PTRDIFF_MAX) return NULL;
    if (alignment <= SLOT_ALIGNMENT)
        return calloc_may_be_watched() ? calloc(1, size) : memory_try_zeroed(size);
    void *memory = aligned_alloc(alignment, size);
    return memory ? memset(memory, 0, size) : NULL;
}

HOT void *heap_try_allocate_from_system(size_t size) {
    void *memory = unlikely(calloc_may_be_watched()) ? NULL : malloc(size);
    if (likely(memory)) heap_zero_slot(memory, size);
    return memory;
}

static void report_system_memory(void *memory, size_t size) {
    void (*observe)(void *, size_t) = hooks.system_memory;
    if (unlikely(observe) && memory) observe(memory, size);
}

// ASan writes over the first word of a freed block, and cannot see a send read it. After padding,
// the isa survives as a tombstone, and the send is reported. The padding ends in its own length.
static COLD void *allocate_padded(size_t size, size_t padding) {
    char *block = heap_allocate_from_system(size + padding, padding);
    if (!block) return NULL;
    size_t *memory = (size_t *)(block + padding);
    memory[-1] = padding;
    return memory;
}

void system_free(void *memory) {
    report_system_memory(memory, 0);
    if (!sanitizer_is_asan() || __sanitizer_get_ownership(memory)) return free(memory);
    ((volatile struct slot *)memory)->tombstone = range.tombstone;
    free((char *)memory - ((size_t *)memory)[-1]);
}

// glibc hands its free memory back at once, so each burst of large objects would fault all its
// pages in again. It keeps twice the largest mapped block that it has seen freed, up to 32 MiB,
// unless the program has set its own thresholds: see mallopt(3). So a program that makes many is
// shown such a block, and one that goes on making them the largest that counts.
static void keep_memory_for_bursts(size_t size) {
    static const struct {
        size_t allocated, block;
    } steps[] = {{10 << 20, 10 << 20}, {320 << 20, (32 << 20) - 2 * PAGE_BYTES}};
    static atomic_size_t allocated; // relaxed: it orders nothing
    if (atomic_load_explicit(&allocated, memory_order_relaxed) >=
        steps[COUNT_OF(steps) - 1].allocated)
        return;
    size_t before = atomic_fetch_add_explicit(&allocated, size, memory_order_relaxed);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (before >= steps[i].allocated || before + size < steps[i].allocated) continue;
        void *volatile block = malloc(steps[i].block); // or the compiler would drop the pair
        free(block);
    }
}

SLOW void *system_allocate(size_t size, size_t alignment) {
    void *memory = sanitizer_is_asan() ? allocate_padded(size, alignment)
                                       : heap_allocate_from_system(size, alignment);
    if (memory && size > HEAP_LARGEST_SLOT && !calloc_may_be_watched())
        keep_memory_for_bursts(size);
    report_system_memory(memory, size);
    return memory;
}
