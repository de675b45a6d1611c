#include "base/memory.h"

#include "base/compiler.h"
#include "base/fatal.h"

#include <stdlib.h>
#include <string.h>

static void *checked(void *block, size_t size) {
    if (!block) fatal("out of memory: the runtime needs %zu bytes for its own records", size);
    return block;
}

// glibc's calloc passes its per-thread cache by, and takes a lock; its malloc does neither.
void *memory_try_zeroed(size_t size) {
    enum { LARGEST_CACHED = 1024 };
    if (size > LARGEST_CACHED) return calloc(1, size);
    void *block = malloc(size);
    __asm__("" : "+r"(block), "+r"(size)); // or the compiler would make a calloc of it again
    return block ? memset(block, 0, size) : NULL;
}

void *memory_zeroed(size_t size) { return checked(memory_try_zeroed(size), size); }

void *memory_cache_lines(size_t size) {
    return memset(checked(aligned_alloc(CACHE_LINE, size), size), 0, size);
}

void *memory_copy(const void *bytes, size_t size) {
    return memcpy(checked(malloc(size), size), bytes, size);
}

void *memory_resize(void *block, size_t size) {
    return checked(block ? realloc(block, size) : malloc(size), size); // realloc is slower to start
}

char *memory_copy_string(const char *string) {
    return string ? memory_copy(string, strlen(string) + 1) : NULL;
}

// The first block is small, so that a launch touches few pages. The rest are large: selectors'
// names collide least in a method cache when they lie in one run. The chain is for leak checkers,
// which may find no plain pointer to a record.
void *arena_copy(struct arena *arena, const void *bytes, size_t size) {
    enum { FIRST_BLOCK_BYTES = 1 << 10, BLOCK_BYTES = 64 << 10 };
    if (size > arena->room) {
        arena->room = round_up(size, arena->newest_block ? BLOCK_BYTES : FIRST_BLOCK_BYTES);
        void **block = memory_resize(NULL, sizeof *block + arena->room);
        *block = arena->newest_block;
        arena->newest_block = block;
    }
    arena->room -= size;
    return memcpy((char *)(arena->newest_block + 1) + arena->room, bytes, size);
}
