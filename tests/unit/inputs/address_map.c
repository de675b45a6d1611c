// flags: -std=gnu23
#include "base/address_map.h"
#include "test.h"

enum { KEYS = 3000, PHASES = 6, STEPS = 20000 };

static uintptr_t model[KEYS];

static void check_whole(const struct address_map *map, uintptr_t stride) {
    size_t present = 0;
    for (size_t i = 0; i < KEYS; i++) {
        CHECK_EQ(address_map_get(map, (void *)(i * stride)), model[i]);
        present += model[i] != 0;
    }
    CHECK_EQ(map != NULL, present != 0);
    for (struct address_map_cursor each = {0}; address_map_next(map, &each); present--)
        CHECK_EQ(each.value, model[(uintptr_t)each.key / stride]);
    CHECK_EQ(present, 0);
}

static void set(struct address_map **map, size_t index, uintptr_t stride, uintptr_t value) {
    CHECK_EQ(address_map_set(map, (void *)(index * stride), value), model[index]);
    model[index] = value;
}

// It grows and shrinks by turns. The keys include null.
static void exercise(uint64_t seed, uint32_t keys, uintptr_t stride) {
    struct address_map *map = NULL;
    for (int phase = 0; phase < PHASES; phase++) {
        for (int step = 1; step <= STEPS; step++) {
            int adds = random_below(&seed, 100) < (phase % 2 ? 2 : 90);
            set(&map, random_below(&seed, keys), stride, adds ? step : 0);
        }
        check_whole(map, stride);
    }
    for (size_t i = 0; i < KEYS; i++) set(&map, i, stride, 0);
    CHECK(!map);
}

int main(void) {
    for (int shift = 0; shift < 48; shift += 4) {
        exercise(shift, 7, 1UL << shift);
        exercise(shift, KEYS, 1UL << shift);
    }
}
