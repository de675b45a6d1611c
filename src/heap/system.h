// Inside the heap: memory from malloc, for the objects that the slab pages cannot hold.
#pragma once

#include <stddef.h>

// As heap_allocate.
void *system_allocate(size_t size, size_t alignment);

// Also takes what heap_allocate_from_system gave, and a caller's own block from malloc.
void system_free(void *memory);
