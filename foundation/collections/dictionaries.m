// The concrete dictionary classes.
#import "collections/dictionary.h"

@interface __NSDictionary0 : NSDictionary
@end

@interface __NSPlaceholderDictionary : NSMutableDictionary
@end

DECLARE_CLASS(__NSPlaceholderDictionary);

StaticObject dictionary_placeholders[2] = {{CLASS(__NSPlaceholderDictionary)},
                                           {CLASS(__NSPlaceholderDictionary)}};
static StaticObject empty_dictionary = {CLASS(__NSDictionary0)};
NSDictionary *const __NSDictionary0__ = (NSDictionary *)&empty_dictionary;

static inline id value_for_key(const Table *table, id key) {
    const Entry *entry = table_find(table, key);
    return entry ? entry->value : nil;
}

static inline void store(Table *table, id key, id object, bool replaces) {
    uint32_t hash = table_hash(key);
    Entry *entry = table_find_hashed(table, key, hash);
    if (!entry) {
        Class cls = stored_class(key);
        SCOPED_OBJECT id copy = !cls || cls == CLASS(__NSCFConstantString) ? key
                                : cls == CLASS(__NSCFString)               ? objc_retain(key)
                                                             : [key copyWithZone:NULL];
        if (UNLIKELY(!copy))
            raise_exception(NSInvalidArgumentException, @"*** the copy of a key is nil (key: %@)",
                            key);
        if (table->count == table->capacity) table_reserve(table, table->count + 1);
        table_append(table, copy, retained(object), hash);
        copy = nil;
    } else if (replaces) {
        id replaced = entry->value;
        entry->value = retained(object);
        table->mutations++;
        release(replaced);
    }
}

// The methods that read the table, which both classes have.
// clang-format off
#define DICTIONARY_METHODS \
    TABLE_METHODS \
    - (id)objectForKey:(id)key { return value_for_key(&_table, key); } \
    - (id)objectForKeyedSubscript:(id)key { return value_for_key(&_table, key); } \
    - (NSEnumerator *)keyEnumerator { return enumerator_over(self); }
// clang-format on

@implementation __NSDictionaryI

DICTIONARY_METHODS

- (id)copyWithZone:(NSZone *)zone {
    return objc_retain(self);
}

@end

@implementation __NSDictionaryM

DICTIONARY_METHODS

- (void)setObject:(id)object forKey:(id)key {
    require_argument(THIS_CALL, key, "key");
    if (UNLIKELY(!object))
        raise_in(THIS_CALL, NSInvalidArgumentException, @"object cannot be nil (key: %@)", key);
    store(&_table, key, object, true);
}

- (void)setObject:(id)object forKeyedSubscript:(id)key {
    require_argument(THIS_CALL, key, "key");
    if (object)
        store(&_table, key, object, true);
    else
        table_remove(&_table, key);
}

- (void)removeObjectForKey:(id)key {
    require_argument(THIS_CALL, key, "key");
    table_remove(&_table, key);
}

- (void)removeAllObjects {
    table_clear(&_table);
}

@end

@implementation __NSDictionary0

IMMORTAL_METHODS

- (NSUInteger)count {
    return 0;
}

- (id)objectForKey:(id)key {
    return nil;
}

- (NSEnumerator *)keyEnumerator {
    return [@[] objectEnumerator];
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

@end

@implementation __NSPlaceholderDictionary

IMMORTAL_METHODS

static bool makes_mutable(id placeholder) { return placeholder == (id)&dictionary_placeholders[1]; }

static id dictionary_create(id placeholder) {
    return object_create(makes_mutable(placeholder) ? CLASS(__NSDictionaryM)
                                                    : CLASS(__NSDictionaryI));
}

- (instancetype)init {
    return makes_mutable(self) ? dictionary_create(self) : (id)&empty_dictionary;
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    id dictionary = dictionary_create(self);
    if (capacity) table_reserve(dictionary_table(dictionary), memory_hint(capacity));
    return dictionary;
}

// As on a Mac, of two equal keys the first wins in an immutable dictionary, and the last otherwise.
- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
    if (count == 0) return [self init];
    require_objects(THIS_CALL, objects, count);
    require_objects(THIS_CALL, keys, count);
    SCOPED_OBJECT id dictionary = dictionary_create(self);
    Table *table = dictionary_table(dictionary);
    table_reserve(table, count);
    for (NSUInteger i = 0; i < count; i++) store(table, keys[i], objects[i], makes_mutable(self));
    return handed_over(&dictionary);
}

- (instancetype)initWithDictionary:(NSDictionary *)other {
    const Table *original = dictionary_table(other);
    if (!original) return [super initWithDictionary:other];
    if (original->count == 0) return [self init];
    SCOPED_OBJECT id dictionary = dictionary_create(self);
    table_copy(dictionary_table(dictionary), original);
    return handed_over(&dictionary);
}

@end
