// The hash table behind dictionaries and sets.
//
// Entries are dense and in order of insertion, except that a removal moves the last one into the
// gap. So enumeration is a plain walk, and its order does not depend on the process's random key.
// Each bucket heads a chain of entries; links are indices plus one, and 0 ends a chain.
// Keys and values are released only once the table is consistent again.
#pragma once

#import "collections/collection.h"
#import "text/strings.h"
#import "values/number.h"

typedef struct {
    id key;
    id value; // nil in a set
    uint32_t hash, next;
} Entry;

typedef struct {
    Entry *entries;
    uint32_t *buckets; // two for each entry of capacity, in the same block
    uint32_t count, capacity;
    unsigned long mutations;
} Table;

// The random key hides which hashes collide. Hashes that differ only in their lowest bits go to
// neighbouring buckets and never collide, so runs of integers stay in cache.
static inline uint32_t table_spread(NSUInteger hash) {
    return (uint32_t)(hash_word(hash >> 8) + hash);
}

// The commonest keys are hashed without a message.
static inline uint32_t table_hash(id key) {
    if (is_tagged_integer(key)) return table_spread((NSUInteger)tagged_number_bits(key));
    if (has_tag(key, OBJC_TAG_NSString)) return table_spread(short_string_hash(key));
    Class cls = stored_class(key);
    if (cls == CLASS(__NSCFConstantString)) return table_spread(text_hash(literal_text(key)));
    uint32_t known = cls == CLASS(__NSCFString) ? inline_string_known_hash(key) : 0;
    return table_spread(known ? known : [key hash]);
}

static inline uint32_t *table_bucket(const Table *table, uint32_t hash) {
    return &table->buckets[hash & (2 * table->capacity - 1)];
}

// Continues a search from an entry whose hash matches but whose key is another object.
Entry *table_find_equal(const Table *table, id key, uint32_t link);

__attribute__((always_inline)) static inline Entry *table_find_hashed(const Table *table, id key,
                                                                      uint32_t hash) {
    if (table->count == 0) return NULL;
    for (uint32_t link = *table_bucket(table, hash); link;) {
        Entry *entry = &table->entries[link - 1];
        if (entry->hash == hash)
            return entry->key == key || inline_strings_equal(key, entry->key)
                       ? entry
                       : table_find_equal(table, key, link);
        link = entry->next;
    }
    return NULL;
}

static inline Entry *table_find(const Table *table, id key) {
    return table_find_hashed(table, key, table_hash(key));
}

void table_reserve(Table *table, NSUInteger count);

// Adds a key that is absent, taking over the caller's references. There must be room for it.
static inline void table_append(Table *table, id key, id value, uint32_t hash) {
    uint32_t *bucket = table_bucket(table, hash);
    table->entries[table->count] = (Entry){key, value, hash, *bucket};
    *bucket = ++table->count;
    table->mutations++;
}

void table_remove(Table *table, id key);
void table_clear(Table *table);

// Fills an empty table with the same keys and values as another.
void table_copy(Table *table, const Table *original);

// For-in over the keys.
NSUInteger table_enumerate(Table *table, id owner, NSFastEnumerationState *state, id *buffer,
                           NSUInteger capacity);

typedef struct {
    const Table *table;
    MutationWatch watch;
    uint32_t done, first_count;
} TableWalk;

static inline TableWalk table_walk_begin(const Table *table, id owner) {
    return (TableWalk){table, {owner, &table->mutations, table->mutations}, 0, table->count};
}

// NULL at the end. As in for-in, a change while at the last entry counts only if it adds one.
static inline const Entry *table_walk_next(TableWalk *walk) {
    if (walk->done < MAX(walk->first_count, walk->table->count)) watch_check(&walk->watch);
    return walk->done < walk->table->count ? &walk->table->entries[walk->done++] : NULL;
}

NSEnumerator *table_value_enumerator(const Table *table, id owner);

// An immutable array of the keys, or of the values.
NSArray *table_list(const Table *table, bool values);

// Methods for any class with an instance variable _table.
// clang-format off
#define TABLE_METHODS \
    - (void)dealloc { \
        table_clear(&_table); \
        [super dealloc]; \
    } \
    - (NSUInteger)count { return _table.count; } \
    - (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id[])buffer \
                                        count:(NSUInteger)capacity { \
        return table_enumerate(&_table, self, state, buffer, capacity); \
    }
// clang-format on
