// flags: -std=gnu23
#include "base/dense_list.h"
#include "test.h"

enum { KEYS = 1500, PHASES = 6, STEPS = 8000 };

// How many records have each key.
static unsigned model[KEYS];

static void check_whole(struct dense_list *list, size_t width, uintptr_t stride) {
    unsigned seen[KEYS] = {0};
    CHECK(!list || (list->count && list->count >= list->capacity / 8));
    for (size_t i = 0; list && i < list->count; i++) {
        const uintptr_t *record = &list->words[i * width];
        for (size_t word = 1; word < width; word++) CHECK_EQ(record[word], *record + word);
        seen[*record / stride]++;
    }
    CHECK(memcmp(seen, model, sizeof model) == 0);
}

static void add(struct dense_list **list, size_t width, size_t index, uintptr_t stride) {
    uintptr_t *record = dense_list_append(list, width, index * stride);
    for (size_t word = 1; word < width; word++) record[word] = *record + word;
    model[index]++;
}

static void take(struct dense_list **list, size_t width, size_t index, uintptr_t stride) {
    uintptr_t *record = dense_list_find(*list, width, index * stride);
    CHECK_EQ(record != NULL, model[index] != 0);
    if (!record) return;
    CHECK_EQ(*record, index * stride);
    dense_list_remove(list, width, record);
    model[index]--;
}

// It grows and shrinks by turns. The keys include 0.
static void exercise(uint64_t seed, size_t width, uint32_t keys, uintptr_t stride) {
    struct dense_list *list = NULL;
    for (int phase = 0; phase < PHASES; phase++) {
        for (int step = 0; step < STEPS; step++) {
            size_t index = random_below(&seed, keys);
            bool adds = !model[index] && random_below(&seed, 100) < (phase % 2 ? 2 : 70);
            (adds ? add : take)(&list, width, index, stride);
        }
        check_whole(list, width, stride);
    }
    for (size_t i = 0; i < KEYS; i++) take(&list, width, i, stride);
    CHECK(!list);
}

static void check_repeats(void) {
    struct dense_list *list = NULL;
    for (int round = 0; round < 2; round++) {
        for (uintptr_t i = 0; i < 1000; i++) dense_list_append(&list, 1, i % 3);
        CHECK(!dense_list_find(list, 1, 3));
        CHECK_EQ(list->count, 3);
    }
    for (uintptr_t key = 0; key < 3; key++)
        dense_list_remove(&list, 1, dense_list_find(list, 1, key));
    CHECK(!list);
}

int main(void) {
    check_repeats();
    for (int shift = 0; shift < 48; shift += 8) {
        for (size_t width = 1; width <= 3; width += 2) {
            exercise(shift, width, 20, 1UL << shift);
            exercise(shift, width, KEYS, 1UL << shift);
        }
    }
}
