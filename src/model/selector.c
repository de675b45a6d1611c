#include "model/selector.h"

#include "base/name_table.h"
#include "model/reader.h"

#define KNOWN_NAME(field, name, group) name,
const struct known_keys known_keys = {KNOWN_SELECTORS(KNOWN_NAME)};
struct known_selectors selectors;

lock_t selector_lock;
static struct name_table keys;

void selectors_start(void) {
    name_table_reserve(&keys, 96); // the runtime's own
#define REGISTER_KNOWN(field, name, group)                                                         \
    selectors.field = reader_selector(selector_intern(known_keys.field, false), NULL);
    KNOWN_SELECTORS(REGISTER_KNOWN)
}

void selectors_fork(enum fork_phase phase) {
    lock_around_fork(&selector_lock, LOCK_SELECTORS, phase);
}

const char *selector_find(const char *name) { return name_table_find(&keys, name); }

const char *selector_intern(const char *name, bool copy) {
    const char *key = selector_find(name);
    if (key) return key;
    selectors_lock();
    key = name_table_add(&keys, name, copy);
    selectors_unlock();
    return key;
}

SEL selector_untyped(const char *name) { return name_table_get(&keys, name); }

void selector_set_untyped(const char *key, SEL selector) { name_table_set(&keys, key, selector); }

void selector_intern_all(const char **names, size_t count, size_t stride) {
    selectors_lock();
    name_table_add_all(&keys, names, count, stride);
    selectors_unlock();
}
