// The hash table's slower paths.
#import "collections/table.h"
#import "collections/array.h"

enum { capacity_limit = 1 << 30 };

static const size_t bytes_per_entry = sizeof(Entry) + 2 * sizeof(uint32_t);

static inline bool keys_equal(id first, id second) {
    TextSpace spaces[2];
    Text left, right;
    if (string_peek(first, &spaces[0], &left) && string_peek(second, &spaces[1], &right))
        return text_equal(left, right);
    return objects_equal(first, second);
}

// -isEqual: is the user's code, so nothing read from the table is trusted across it.
Entry *table_find_equal(const Table *table, id key, uint32_t link) {
    uint32_t hash = table->entries[link - 1].hash;
    for (; link && link <= table->count; link = table->entries[link - 1].next) {
        const Entry *entry = &table->entries[link - 1];
        bool matches = entry->hash == hash && keys_equal(key, entry->key);
        if (link > table->count) break;
        if (matches) return &table->entries[link - 1];
    }
    return NULL;
}

// A large table gets a fresh block: realloc would split its huge pages by moving them.
static void resize(Table *table, uint32_t capacity) {
    Entry *old = table->capacity * bytes_per_entry >= huge_page_threshold ? table->entries : NULL;
    table->entries = memory_resize(old ? NULL : table->entries, capacity, bytes_per_entry);
    if (old) {
        memcpy(table->entries, old, table->count * sizeof(Entry));
        free(old);
    }
    table->buckets = (uint32_t *)(table->entries + capacity);
    table->capacity = capacity;
}

void table_reserve(Table *table, NSUInteger count) {
    enum { ahead = 16 };
    if (count <= table->capacity) return;
    if (count > capacity_limit)
        raise_exception(NSMallocException, @"*** a dictionary or set holds at most 2^30 keys");
    // Small tables take larger steps, since each step has a fixed cost.
    uint32_t capacity = MAX(table->capacity < 64 ? 4 * table->capacity : 0, 4u);
    while (capacity < count) capacity *= 2;
    resize(table, capacity);
    memset(table->buckets, 0, 2 * sizeof(uint32_t) * capacity);
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->count - i > ahead)
            __builtin_prefetch(table_bucket(table, table->entries[i + ahead].hash));
        uint32_t *bucket = table_bucket(table, table->entries[i].hash);
        table->entries[i].next = *bucket;
        *bucket = i + 1;
    }
}

static uint32_t *link_to(Table *table, const Entry *entry) {
    uint32_t *link = table_bucket(table, entry->hash);
    while (&table->entries[*link - 1] != entry) link = &table->entries[*link - 1].next;
    return link;
}

void table_remove(Table *table, id key) {
    Entry *entry = table_find(table, key);
    if (!entry) return;
    Entry removed = *entry, *last = &table->entries[table->count - 1];
    *link_to(table, entry) = entry->next;
    if (entry != last) {
        *link_to(table, last) = (uint32_t)(entry - table->entries) + 1;
        *entry = *last;
    }
    *last = (Entry){}; // for leak checkers
    table->count--;
    table->mutations++;
    release(removed.key);
    if (removed.value) release(removed.value);
}

void table_clear(Table *table) {
    SCOPED_MEMORY Entry *entries = table->entries;
    uint32_t count = table->count;
    *table = (Table){.mutations = table->mutations + 1};
    for (uint32_t i = 0; i < count; i++) {
        release(entries[i].key);
        if (entries[i].value) release(entries[i].value);
    }
}

void table_copy(Table *table, const Table *original) {
    table_reserve(table, original->count);
    for (uint32_t i = 0; i < original->count; i++) {
        Entry entry = original->entries[i];
        table_append(table, retained(entry.key), entry.value ? retained(entry.value) : nil,
                     entry.hash);
    }
}

NSUInteger table_enumerate(Table *table, id owner, NSFastEnumerationState *state, id *buffer,
                           NSUInteger capacity) {
    NSUInteger done = state->state;
    unsigned long *first_count = &state->extra[0];
    state->mutationsPtr = &table->mutations;
    state->itemsPtr = buffer;
    if (done == 0) *first_count = table->count;
    if (done >= table->count) {
        // The loop checks for mutation only when it is given something.
        if (done < *first_count) objc_enumerationMutation(owner);
        return 0;
    }
    NSUInteger count = MIN(capacity, table->count - done);
    const Entry *entries = table->entries + done;
    for (NSUInteger i = 0; i < count; i++) buffer[i] = entries[i].key;
    state->state = done + count;
    return count;
}

NSArray *table_list(const Table *table, bool values) {
    if (table->count == 0) return @[];
    __NSArrayI *array = array_create_unfilled(table->count);
    for (uint32_t i = 0; i < table->count; i++)
        array->_objects[i] = retained(values ? table->entries[i].value : table->entries[i].key);
    return returned(array);
}
