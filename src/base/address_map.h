// A hash map from addresses to non-zero words. A null pointer is the empty map, and a map frees
// itself when it empties. It takes no lock.
//
// Open addressing with linear probing, at most three quarters full; removal shifts entries back.
// Keys are stored disguised, so that a leak checker does not take them for references.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct address_map;

// A key's home in a table of `mask` + 1 places. Each size mixes differently: otherwise filling one
// table in another's order takes quadratic time.
static inline size_t address_hash(uintptr_t key, size_t mask) {
    __uint128_t product = (__uint128_t)(key + mask) * 0x9e3779b97f4a7c15;
    return ((size_t)(product >> 32) ^ (size_t)(product >> 64)) & mask;
}

// 0 if the key is absent.
uintptr_t address_map_get(const struct address_map *map, const void *key);

// Returns the value that it replaces, or 0. A value of 0 removes the key.
uintptr_t address_map_set(struct address_map **map, const void *key, uintptr_t value);

struct address_map_cursor {
    size_t position;
    void *key;
    uintptr_t value;
};

// Moves a zeroed cursor through a map that does not change meanwhile. Returns 0 at the end.
int address_map_next(const struct address_map *map, struct address_map_cursor *cursor);
