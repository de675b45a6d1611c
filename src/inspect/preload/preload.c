// The module that `objcore leaks` and `objcore layout` preload beside the instrumented runtime.
//
// Objects hold one another through malloc blocks (a collection's storage, a C struct), so the leak
// checker must know where those are. Each is marked in the shadow, and handed out zeroed so that
// pointers left by an earlier owner keep nothing alive.
#include "inspect/preload/preload.h"

#include <dlfcn.h>
#include <malloc.h>
#include <sched.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

#define INTERPOSED __attribute__((visibility("default")))

INTERPOSED struct preload objcore_preload;

// The definitions that ours hide. They are looked up together, by the first call or at load,
// because dlsym may itself free, and must not find us still without free.
#define HIDDEN(X)                                                                                  \
    X(free) X(sigfillset) X(realloc) X(memalign) X(aligned_alloc) X(posix_memalign) X(calloc)

static struct {
#define DECLARE(name) typeof(name) *(name);
    HIDDEN(DECLARE)
} next;

__attribute__((constructor)) static void find_next(void) {
#define FIND(name) next.name = dlsym(RTLD_NEXT, #name);
    if (!next.calloc) {
        HIDDEN(FIND)
    }
}

#define NEXT(name) (find_next(), next.name)

// Two blocks never share a cell, even under an allocator that has 8-byte blocks.
static size_t at_least_a_granule(size_t size) {
    return size < 1 << SHADOW_GRANULE_BITS ? 1 << SHADOW_GRANULE_BITS : size;
}

static void *record(void *block, const void *caller) {
    objcore_preload.sees_malloc = true;
    bool runtimes_own =
        (uintptr_t)caller - objcore_preload.runtime_start < objcore_preload.runtime_size;
    if (block && !runtimes_own) shadow_set(&objcore_preload.shadow, block, SHADOW_BUFFER);
    return block;
}

static void *zero_from(void *block, size_t start) {
    size_t end = block ? malloc_usable_size(block) : 0;
    if (end > start) memset((char *)block + start, 0, end - start);
    return block;
}

INTERPOSED void *malloc(size_t size) {
    return record(NEXT(calloc)(1, at_least_a_granule(size)), __builtin_return_address(0));
}

INTERPOSED void *calloc(size_t count, size_t size) {
    if (ckd_mul(&size, count, size)) size = SIZE_MAX;
    return record(NEXT(calloc)(1, at_least_a_granule(size)), __builtin_return_address(0));
}

INTERPOSED void free(void *block) {
    if (!block) return;
    shadow_set(&objcore_preload.shadow, block, SHADOW_NOTHING);
    NEXT(free)(block);
}

static void begin_realloc(void) {
    for (objcore_preload.reallocs_running++; objcore_preload.reallocs_wait;
         objcore_preload.reallocs_running++) {
        objcore_preload.reallocs_running--;
        while (objcore_preload.reallocs_wait) sched_yield();
    }
}

INTERPOSED void *realloc(void *block, size_t size) {
    if (!block)
        return record(NEXT(calloc)(1, at_least_a_granule(size)), __builtin_return_address(0));
    begin_realloc();
    size_t old_size = malloc_usable_size(block);
    uint32_t *cell = shadow_cell(&objcore_preload.shadow, (uintptr_t)block, false);
    uint32_t mark = cell ? *cell : SHADOW_NOTHING;
    if (cell) *cell = SHADOW_NOTHING; // now, before another thread can be given this address
    void *moved = NEXT(realloc)(block, size ? at_least_a_granule(size) : 0);
    if (moved)
        shadow_set(&objcore_preload.shadow, moved, mark);
    else if (size && cell)
        *cell = mark;
    objcore_preload.reallocs_running--;
    return zero_from(moved, old_size);
}

INTERPOSED void *memalign(size_t alignment, size_t size) {
    void *block = NEXT(memalign)(alignment, at_least_a_granule(size));
    return record(zero_from(block, 0), __builtin_return_address(0));
}

INTERPOSED void *aligned_alloc(size_t alignment, size_t size) {
    void *block = NEXT(aligned_alloc)(alignment, at_least_a_granule(size));
    return record(zero_from(block, 0), __builtin_return_address(0));
}

INTERPOSED int posix_memalign(void **block, size_t alignment, size_t size) {
    int error = NEXT(posix_memalign)(block, alignment, at_least_a_granule(size));
    if (!error) record(zero_from(*block, 0), __builtin_return_address(0));
    return error;
}

// Worker threads often block every signal, and one may wait for them all. Neither must catch ours.
INTERPOSED int sigfillset(sigset_t *set) {
    return NEXT(sigfillset)(set) == 0 ? sigdelset(set, STOP_SIGNAL) : -1;
}

typedef int main_function(int, char **, char **);
static main_function *programs_main;

// Runs after every constructor and +load.
static int choose_main(int count, char **arguments, char **environment) {
    if (objcore_preload.instead_of_main) return objcore_preload.instead_of_main();
    return programs_main(count, arguments, environment);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's name
INTERPOSED int __libc_start_main(main_function *main, int count, char **arguments, void *init,
                                 void *fini, void *loader_fini, void *stack_end) {
    programs_main = main;
    typeof(__libc_start_main) *start = dlsym(RTLD_NEXT, "__libc_start_main");
    return start(choose_main, count, arguments, init, fini, loader_fini, stack_end);
}
