// Memory for the runtime's own records. Exhaustion is fatal, with a message. Free with free().
#pragma once

#include <stddef.h>

__attribute__((malloc, returns_nonnull)) void *memory_zeroed(size_t size);
__attribute__((malloc, returns_nonnull)) void *memory_copy(const void *bytes, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t size);

// The one that gives null instead.
__attribute__((malloc)) void *memory_try_zeroed(size_t size);

// Zeroed, and aligned to a cache line. `size` is a multiple of one.
__attribute__((malloc, returns_nonnull)) void *memory_cache_lines(size_t size);

// Null for null.
char *memory_copy_string(const char *string);

// Small records that last for ever, packed in chained blocks. All zero is an empty arena. It takes
// no lock.
struct arena {
    void **newest_block;
    size_t room;
};

// The copy is aligned to a word if each size in this arena has been a multiple of one.
__attribute__((returns_nonnull)) void *arena_copy(struct arena *arena, const void *bytes,
                                                  size_t size);

// `alignment` is a power of two.
static inline size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}
