// flags: -std=gnu23
#include "base/name_table.h"
#include "test.h"

#include <stdatomic.h>

enum { NAMES = 20000, BATCH = 40 };

static struct name_table table;
static char *names[NAMES];
static const char *_Atomic kept[NAMES]; // the table's pointer, once it has the name
static void *values[NAMES];
static atomic_int is_done;

// The empty name, short ones that differ little, and some longer than a block of copies.
static char *spell(int index) {
    char *name = calloc(1, 6000);
    if (index) snprintf(name, 6000, "%0*d", index % 997 ? index % 40 : 5000, index);
    return realloc(name, strlen(name) + 1);
}

static void check_kept(uint32_t index, const char *pointer) {
    CHECK_STR(pointer, names[index]);
    CHECK(!kept[index] || kept[index] == pointer);
    kept[index] = pointer;
}

static void add_batch(uint64_t *seed) {
    const char *batch[BATCH];
    uint32_t indexes[BATCH], count = random_below(seed, BATCH);
    for (uint32_t i = 0; i < count; i++) {
        indexes[i] = random_below(seed, NAMES);
        batch[i] = indexes[i] % 5 ? names[indexes[i]] : NULL;
    }
    name_table_add_all(&table, batch, count, 1);
    for (uint32_t i = 0; i < count; i++) {
        CHECK_EQ(batch[i] != NULL, indexes[i] % 5 != 0);
        if (batch[i]) check_kept(indexes[i], batch[i]);
    }
}

static void take_step(uint64_t *seed) {
    uint32_t index = random_below(seed, NAMES), choice = random_below(seed, 100);
    char *twin = strdup(names[index]);
    CHECK_EQ(name_table_find(&table, twin), kept[index]);
    CHECK_EQ(name_table_get(&table, twin), values[index]);
    // The twin's address keeps coming back with other characters; the original's never does.
    CHECK_EQ(name_table_recall(&table, twin), values[index]);
    CHECK_EQ(name_table_recall(&table, names[index]), values[index]);
    if (choice < 30) {
        check_kept(index, name_table_add(&table, twin, true));
    } else if (choice < 60) {
        void *value = choice % 4 ? names[choice] : NULL;
        CHECK_EQ(name_table_set(&table, names[index], value), values[index]);
        values[index] = value;
        check_kept(index, name_table_find(&table, twin));
    } else if (choice < 62) {
        add_batch(seed);
    } else if (choice < 70 && kept[index]) {
        void *old = choice % 2 ? values[index] : twin;
        name_table_hint(&table, twin, old, names[choice]);
        if (old == values[index]) values[index] = names[choice];
    }
    free(twin);
}

// A reader takes no lock, and must find every name that is in, even while the table grows.
static void *read_along(void *unused) {
    for (uint64_t seed = 2; !is_done;) {
        uint32_t index = random_below(&seed, NAMES);
        const char *expected = kept[index];
        if (expected) CHECK_EQ(name_table_find(&table, names[index]), expected);
    }
    return NULL;
}

int main(void) {
    for (int i = 0; i < NAMES; i++) names[i] = spell(i);
    pthread_t reader = start_thread(read_along, NULL);
    uint64_t seed = 1;
    for (int step = 0; step < 4 * NAMES; step++) take_step(&seed);
    is_done = 1;
    join_thread(reader);

    size_t count = 0, position = 0;
    uintptr_t sum = 0;
    for (int i = 0; i < NAMES; i++) {
        count += kept[i] != NULL;
        sum += (uintptr_t)values[i];
    }
    for (void *value; (value = name_table_next(&table, &position));) sum -= (uintptr_t)value;
    CHECK_EQ(table.count, count);
    CHECK_EQ(sum, 0);
}
