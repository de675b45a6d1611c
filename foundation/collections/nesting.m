// Equality and hashing of nested collections, without recursing as deep as they nest.
#import "collections/array.h"
#import "collections/dictionary.h"

// Below this many levels, a collection adds only its count to a hash.
enum { hash_depth = 6 };

static __thread int nesting;

int nesting_enter(void) {
    if (nesting == nesting_limit)
        raise_exception(NSInvalidArgumentException,
                        @"*** collections nest more than %d deep, or one contains itself",
                        nesting_limit);
    return nesting++;
}

void nesting_leave(const int *level) { nesting = *level; }

Class collection_cluster(id object) {
    Class cls = stored_class(object);
    while (cls && cls != CLASS(NSArray) && cls != CLASS(NSDictionary) && cls != CLASS(NSSet))
        cls = class_getSuperclass(cls);
    return cls;
}

// Two concrete arrays, or two concrete dictionaries, whose first `done` elements are equal.
typedef struct {
    id first, second;
    NSUInteger done;
} Comparison;

typedef enum { pair_found, pairs_exhausted, pair_missing } Step;

static Step next_pair(Comparison *comparison, id *first, id *second) {
    NSUInteger index = comparison->done++;
    const Table *table = dictionary_table(comparison->first);
    if (!table) {
        Span left = array_span(comparison->first), right = array_span(comparison->second);
        if (left.count != right.count) return pair_missing;
        if (index >= left.count) return pairs_exhausted;
        *first = left.objects[index];
        *second = right.objects[index];
        return pair_found;
    }
    const Table *other = dictionary_table(comparison->second);
    if (table->count != other->count) return pair_missing;
    if (index >= table->count) return pairs_exhausted;
    Entry entry = table->entries[index];
    const Entry *match = table_find_hashed(other, entry.key, entry.hash);
    if (!match) return pair_missing;
    *first = entry.value;
    *second = match->value;
    return pair_found;
}

static bool can_descend(id first, id second) {
    if (is_concrete_array(stored_class(first))) return is_concrete_array(stored_class(second));
    return dictionary_table(first) && dictionary_table(second);
}

static bool concrete_collections_equal(id first, id second) {
    SCOPED_MEMORY Comparison *outer = NULL;
    size_t depth = 0, capacity = 0;
    for (Comparison current = {first, second, 0};;) {
        Step step = next_pair(&current, &first, &second);
        if (step == pair_missing) return false;
        if (step == pairs_exhausted) {
            if (depth == 0) return true;
            current = outer[--depth];
        } else if (first != second && can_descend(first, second)) {
            if (depth == capacity)
                outer = memory_resize(outer, capacity = memory_grown(capacity, 16), sizeof *outer);
            outer[depth++] = current;
            current = (Comparison){first, second, 0};
            // An endless descent repeats itself, and so comes to match the point half way down.
            if (outer[depth / 2].first == first && outer[depth / 2].second == second)
                raise_exception(NSInvalidArgumentException,
                                @"*** cannot compare collections that contain themselves");
        } else if (!objects_equal(first, second)) {
            return false;
        }
    }
}

static id concrete_form(id collection, bool is_array) {
    if (is_array)
        return is_concrete_array(stored_class(collection)) ? collection
                                                           : [NSArray arrayWithArray:collection];
    return dictionary_table(collection) ? collection
                                        : [NSDictionary dictionaryWithDictionary:collection];
}

bool collections_equal(id first, id second) {
    if (first == second) return true;
    NSUInteger count = [first count];
    if (count != [second count]) return false;
    if (count == 0) return true;
    GUARD_NESTING();
    bool is_array =
        is_concrete_array(stored_class(first)) || collection_cluster(first) == CLASS(NSArray);
    return concrete_collections_equal(concrete_form(first, is_array),
                                      concrete_form(second, is_array));
}

static NSUInteger hash_to_depth(id object, int depth) {
    Class cluster = collection_cluster(object);
    if (!cluster) return [object hash];
    __block NSUInteger hash = [object count];
    if (depth-- == 0) return hash;
    if (cluster == CLASS(NSArray)) {
        for (id element in object) hash = hash_word(hash) + hash_to_depth(element, depth);
    } else if (cluster == CLASS(NSSet)) {
        for (id element in object) hash += hash_word(hash_to_depth(element, depth));
    } else {
        [object enumerateKeysAndObjectsUsingBlock:^(id key, id value, BOOL *stop) {
            hash += hash_word(hash_word(hash_to_depth(key, depth)) + hash_to_depth(value, depth));
        }];
    }
    return hash;
}

// The guard is for elements whose own -hash leads back into a collection.
NSUInteger collection_hash(id collection) {
    GUARD_NESTING();
    return hash_to_depth(collection, hash_depth);
}
