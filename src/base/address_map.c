#include "base/address_map.h"

#include "base/memory.h"

#include <stdlib.h>

enum { SMALLEST_CAPACITY = 4 };

struct address_map {
    size_t count, mask;
    struct entry {
        uintptr_t disguised_key, value; // a value of 0 marks a vacancy
    } entries[];
};

static uintptr_t disguise(const void *key) { return ~(uintptr_t)key; }

// The key's entry, or the vacancy where it would go.
static size_t position_of(const struct address_map *map, uintptr_t disguised_key) {
    size_t position = address_hash(disguised_key, map->mask);
    while (map->entries[position].value && map->entries[position].disguised_key != disguised_key)
        position = (position + 1) & map->mask;
    return position;
}

static struct address_map *resized(struct address_map *old, size_t capacity) {
    struct address_map *map = memory_zeroed(sizeof *map + capacity * sizeof(struct entry));
    map->mask = capacity - 1;
    if (!old) return map;
    map->count = old->count;
    for (struct entry *entry = old->entries; entry <= old->entries + old->mask; entry++)
        if (entry->value) map->entries[position_of(map, entry->disguised_key)] = *entry;
    free(old);
    return map;
}

static struct address_map *without(struct address_map *map, size_t hole) {
    if (--map->count == 0) {
        free(map);
        return NULL;
    }
    for (size_t at = (hole + 1) & map->mask; map->entries[at].value; at = (at + 1) & map->mask) {
        size_t displacement =
            (at - address_hash(map->entries[at].disguised_key, map->mask)) & map->mask;
        if (displacement < ((at - hole) & map->mask)) continue;
        map->entries[hole] = map->entries[at];
        hole = at;
    }
    map->entries[hole] = (struct entry){};
    return map->count < map->mask / 16 ? resized(map, (map->mask + 1) / 4) : map;
}

uintptr_t address_map_get(const struct address_map *map, const void *key) {
    return map ? map->entries[position_of(map, disguise(key))].value : 0;
}

uintptr_t address_map_set(struct address_map **map, const void *key, uintptr_t value) {
    if (!*map && !value) return 0;
    struct address_map *current = *map ? *map : resized(NULL, SMALLEST_CAPACITY);
    size_t position = position_of(current, disguise(key));
    uintptr_t old = current->entries[position].value;
    if (value) {
        if (!old && ++current->count > (current->mask + 1) / 4 * 3) {
            current = resized(current, 2 * (current->mask + 1));
            position = position_of(current, disguise(key));
        }
        current->entries[position] = (struct entry){disguise(key), value};
    } else if (old) {
        current = without(current, position);
    }
    // Atomic so that a thread without the map's lock may ask whether it is empty.
    __atomic_store_n(map, current, __ATOMIC_RELAXED);
    return old;
}

int address_map_next(const struct address_map *map, struct address_map_cursor *cursor) {
    while (map && cursor->position <= map->mask) {
        const struct entry *entry = &map->entries[cursor->position++];
        if (!entry->value) continue;
        cursor->key = (void *)~entry->disguised_key;
        cursor->value = entry->value;
        return 1;
    }
    return 0;
}
