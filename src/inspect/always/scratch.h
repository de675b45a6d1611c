// Memory that does not come from malloc, whose locks a thread that the leak checker has stopped may
// hold. It is zeroed, and costs nothing until touched.
#pragma once

#include "base/fatal.h"

#include <stddef.h>
#include <sys/mman.h>

static inline void *scratch_array(size_t count, size_t size) {
    void *array = mmap(NULL, count ? count * size : 1, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (array == MAP_FAILED) fatal("no memory left to inspect this program");
    return array;
}
