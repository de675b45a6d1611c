#include "base/name_table.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    SMALLEST_CAPACITY = 64,
    TAG_SHIFT = 48,
    LENGTH_SHIFT = 56,
    LOOK_AHEAD = 16,
    SMALLEST_PAGE = 4096
};

// A key is a name's address under the top bits of its hash, so that a probe seldom reads a string
// in vain. The values follow the keys, and the guesses follow those: a table that uses neither
// never touches their pages.
struct name_array {
    size_t mask;
    struct name_array *outgrown;
    atomic_uintptr_t keys[];
};

static void *_Atomic *values_of(struct name_array *array) {
    return (void *_Atomic *)(array->keys + array->mask + 1);
}

// A guess is a position, under the upper bits of an address at which its name was seen.
static _Atomic uint32_t *guesses_of(struct name_array *array) {
    return (_Atomic uint32_t *)(values_of(array) + array->mask + 1);
}

static const char *name_in(uintptr_t key) { return (const char *)(key & ((1UL << TAG_SHIFT) - 1)); }

// Acquire: the characters of a copied name were written before its key.
FAST uintptr_t key_at(struct name_array *array, size_t position) {
    return atomic_load_explicit(&array->keys[position], memory_order_acquire);
}

// The top byte is the name's length, or 255 for any more.
FAST __attribute__((flatten)) uint64_t hash_of(const char *name) {
    uint64_t length = strlen(name), capped = length < UINT8_MAX ? length : UINT8_MAX;
    return XXH3_64bits(name, length) >> (64 - LENGTH_SHIFT) | capped << LENGTH_SHIFT;
}

FAST bool ends_match(const char *name, const char *other, size_t size, size_t end) {
    return memcmp(name, other, end) == 0 && memcmp(name + size - end, other + size - end, end) == 0;
}

// For two names with one tag, and so one length. Most are compared without a call.
FAST bool are_same(const char *name, const char *other, uint64_t hash) {
    size_t size = (hash >> LENGTH_SHIFT) + 1;
    if (size >= 4 && size < 8) return ends_match(name, other, size, 4);
    if (size >= 8 && size < 16) return ends_match(name, other, size, 8);
    if (size >= 16 && size <= 32) return ends_match(name, other, size, 16);
    return name == other || strcmp(name, other) == 0;
}

// The name's position, or the vacancy where it would go. `*found` is the table's pointer, or null.
FAST size_t locate(struct name_array *array, const char *name, uint64_t hash, const char **found) {
    for (size_t position = hash & array->mask;; position = (position + 1) & array->mask) {
        uintptr_t key = key_at(array, position);
        *found = name_in(key);
        if (!key) return position;
        if ((key ^ hash) >> TAG_SHIFT == 0 && are_same(*found, name, hash)) return position;
    }
}

static void publish(struct name_array *array, size_t position, const char *name, uint64_t hash) {
    uintptr_t key = hash >> TAG_SHIFT << TAG_SHIFT | (uintptr_t)name;
    atomic_store_explicit(&array->keys[position], key, memory_order_release);
}

static struct name_array *array_of(const struct name_table *table) {
    return atomic_load_explicit(&table->array, memory_order_acquire); // it was filled first
}

static void grow(struct name_table *table, size_t needed) {
    size_t capacity = SMALLEST_CAPACITY;
    while (capacity / 4 * 3 < needed) capacity *= 2;
    struct name_array *old = array_of(table);
    struct name_array *array =
        memory_zeroed(sizeof *array + capacity * (2 * sizeof(void *) + sizeof(uint32_t)));
    // A fresh page that is read before it is written faults twice.
    for (size_t i = 0; i < capacity; i += SMALLEST_PAGE / sizeof *array->keys)
        atomic_store_explicit(&array->keys[i], 0, memory_order_relaxed);
    array->mask = capacity - 1;
    array->outgrown = old;
    for (size_t i = 0; old && i <= old->mask; i++) {
        const char *name = name_in(old->keys[i]), *found;
        if (!name) continue;
        uint64_t hash = hash_of(name);
        size_t position = locate(array, name, hash, &found);
        publish(array, position, name, hash);
        void *value = values_of(old)[i];
        if (value) atomic_init(&values_of(array)[position], value);
    }
    atomic_store_explicit(&table->array, array, memory_order_release);
}

void name_table_destroy(struct name_table *table) {
    for (struct name_array *array = array_of(table), *next; array; array = next) {
        next = array->outgrown;
        free(array);
    }
}

void name_table_reserve(struct name_table *table, size_t more) {
    struct name_array *array = array_of(table);
    if (!array || table->count + more > (array->mask + 1) / 4 * 3) grow(table, table->count + more);
}

// There must be room. Returns the position, and sets `*name` to the table's pointer.
static size_t insert(struct name_table *table, const char **name, uint64_t hash, bool copy) {
    const char *found;
    size_t position = locate(array_of(table), *name, hash, &found);
    if (!found) {
        found = copy ? arena_copy(&table->copies, *name, strlen(*name) + 1) : *name;
        publish(array_of(table), position, found, hash);
        table->count++;
    }
    *name = found;
    return position;
}

const char *name_table_find(const struct name_table *table, const char *name) {
    struct name_array *array = array_of(table);
    const char *found = NULL;
    if (array) locate(array, name, hash_of(name), &found);
    return found;
}

FAST void *_Atomic *find_value(struct name_array *array, const char *name) {
    if (!array) return NULL;
    const char *found;
    size_t position = locate(array, name, hash_of(name), &found);
    return found ? &values_of(array)[position] : NULL;
}

FAST void *value_in(void *_Atomic *place) {
    return place ? atomic_load_explicit(place, memory_order_acquire) : NULL;
}

void *name_table_get(const struct name_table *table, const char *name) {
    return value_in(find_value(array_of(table), name));
}

// A guess is made once and never replaced, so that steady readers write no shared cache line.
static SLOW void *get_and_guess(struct name_array *array, const char *name, _Atomic uint32_t *guess,
                                uint32_t tag) {
    void *_Atomic *value = find_value(array, name);
    if (value && !atomic_load_explicit(guess, memory_order_relaxed))
        atomic_store_explicit(guess, tag | (value - values_of(array)), memory_order_relaxed);
    return value_in(value);
}

void *name_table_recall(const struct name_table *table, const char *name) {
    struct name_array *array = array_of(table);
    if (!array) return NULL;
    // Strings that lie close together, as an image's literals do, seldom compete for a guess.
    uint32_t address = (uintptr_t)name, tag = address & ~array->mask;
    size_t folded = address + ((size_t)address >> __builtin_ctzl(array->mask + 1));
    _Atomic uint32_t *guess = &guesses_of(array)[folded & array->mask];
    // Relaxed: any guess is safe, since the characters decide.
    size_t position = atomic_load_explicit(guess, memory_order_relaxed) ^ tag;
    if (likely(position <= array->mask)) {
        void *_Atomic *value = &values_of(array)[position];
        const char *known = name_in(key_at(array, position));
        if (likely(known && strcmp(known, name) == 0)) return value_in(value);
    }
    return get_and_guess(array, name, guess, tag);
}

void name_table_hint(struct name_table *table, const char *name, void *old, void *value) {
    void *_Atomic *place = find_value(array_of(table), name);
    if (place) atomic_compare_exchange_strong(place, &old, value);
}

const char *name_table_add(struct name_table *table, const char *name, bool copy) {
    name_table_reserve(table, 1);
    insert(table, &name, hash_of(name), copy);
    return name;
}

void name_table_add_all(struct name_table *table, const char **names, size_t count, size_t stride) {
    name_table_reserve(table, count);
    // Hashing a batch first lets its cache misses overlap.
    for (size_t first = 0; first < count; first += LOOK_AHEAD) {
        size_t batch = count - first < LOOK_AHEAD ? count - first : LOOK_AHEAD;
        struct name_array *array = array_of(table);
        uint64_t hashes[LOOK_AHEAD];
        for (size_t i = 0; i < batch; i++) {
            hashes[i] = names[(first + i) * stride] ? hash_of(names[(first + i) * stride]) : 0;
            __builtin_prefetch(&array->keys[hashes[i] & array->mask]);
        }
        for (size_t i = 0; i < batch; i++)
            if (names[(first + i) * stride])
                insert(table, &names[(first + i) * stride], hashes[i], false);
    }
}

void *name_table_set(struct name_table *table, const char *name, void *value) {
    name_table_reserve(table, 1);
    size_t position = insert(table, &name, hash_of(name), false);
    return atomic_exchange_explicit(&values_of(array_of(table))[position], value,
                                    memory_order_release);
}

void *name_table_next(const struct name_table *table, size_t *position) {
    struct name_array *array = array_of(table);
    while (array && *position <= array->mask) {
        void *value = values_of(array)[(*position)++];
        if (value) return value;
    }
    return NULL;
}
