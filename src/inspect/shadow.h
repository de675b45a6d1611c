// One 32-bit cell for every 16 bytes of the address space, in leaves mapped on demand. The leak
// checker marks in it where each malloc block and each object starts. Unlike a hash table it needs
// no lock, keeps neighbours together, and yields its entries in address order.
//
// A cell is written only by the thread that has just obtained, or is about to free, its memory.
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    SHADOW_GRANULE_BITS = 4,
    SHADOW_LEAF_BITS = 26,
    SHADOW_ADDRESS_BITS = 48,
    SHADOW_LEAF_CELLS = 1 << (SHADOW_LEAF_BITS - SHADOW_GRANULE_BITS),
    SHADOW_LEAVES = 1 << (SHADOW_ADDRESS_BITS - SHADOW_LEAF_BITS),
};

// A cell is 0, or a kind with, for objects, the number of the place that allocated it.
enum shadow_kind { SHADOW_NOTHING, SHADOW_BUFFER, SHADOW_OBJECT, SHADOW_BYREF };
enum { SHADOW_KIND_BITS = 2, SHADOW_KIND_MASK = (1 << SHADOW_KIND_BITS) - 1 };

struct shadow {
    uint32_t *_Atomic leaves[SHADOW_LEAVES];
    _Atomic bool incomplete; // a leaf could not be mapped
};

// Null if the address has no leaf and `add` is false, or if memory has run out.
static inline uint32_t *shadow_cell(struct shadow *shadow, uintptr_t address, bool add) {
    if (address >> SHADOW_ADDRESS_BITS) return NULL;
    uint32_t *_Atomic *slot = &shadow->leaves[address >> SHADOW_LEAF_BITS];
    // Relaxed: a new leaf holds only the kernel's zeroes.
    uint32_t *leaf = atomic_load_explicit(slot, memory_order_relaxed);
    if (!leaf && add) {
        size_t size = SHADOW_LEAF_CELLS * sizeof *leaf;
        uint32_t *fresh = mmap(NULL, size, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (fresh == MAP_FAILED)
            shadow->incomplete = true;
        else if (atomic_compare_exchange_strong(slot, &leaf, fresh))
            leaf = fresh;
        else
            munmap(fresh, size);
    }
    return leaf ? &leaf[(address >> SHADOW_GRANULE_BITS) % SHADOW_LEAF_CELLS] : NULL;
}

static inline void shadow_set(struct shadow *shadow, const void *address, uint32_t value) {
    uint32_t *cell = shadow_cell(shadow, (uintptr_t)address, value != 0);
    if (cell) *cell = value;
}
