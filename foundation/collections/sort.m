// Stable sorting: a merge sort, and a radix sort for the library's own numbers and strings.
#import "collections/array.h"
#import "text/strings.h"
#import "values/number.h"

enum { insertion_limit = 4, few = 32 };

static inline bool out_of_order(NSComparator compare, id first, id second) {
    return compare(first, second) > 0;
}

static void insertion_sort(id *objects, size_t count, NSComparator compare) {
    for (size_t i = 1; i < count; i++) {
        id object = objects[i];
        size_t at = i;
        for (; at > 0 && out_of_order(compare, objects[at - 1], object); at--)
            objects[at] = objects[at - 1];
        objects[at] = object;
    }
}

// The choice of side is arithmetic, since on shuffled input a branch would miss half the time.
// Elements are fetched ahead because a comparison reads them.
static void merge(id *to, const id *left, const id *middle, const id *end, NSComparator compare) {
    enum { ahead = 8 };
    const id *right = middle;
    while (left < middle && right < end) {
        if (end - right > ahead) {
            if (!is_tagged(left[ahead])) __builtin_prefetch(left[ahead]);
            if (!is_tagged(right[ahead])) __builtin_prefetch(right[ahead]);
        }
        bool take_right = out_of_order(compare, *left, *right);
        *to++ = *(take_right ? right : left);
        right += take_right;
        left += !take_right;
    }
    while (left < middle) *to++ = *left++;
    while (right < end) *to++ = *right++;
}

// Sorts `objects`. `scratch` starts out with the same elements, and ends up shuffled.
static void merge_sort(id *objects, id *scratch, size_t count, NSComparator compare) {
    if (count <= insertion_limit) {
        insertion_sort(objects, count, compare);
        return;
    }
    size_t half = count / 2;
    merge_sort(scratch, objects, half, compare);
    merge_sort(scratch + half, objects + half, count - half, compare);
    if (count > few && !out_of_order(compare, scratch[half - 1], scratch[half]))
        memcpy(objects, scratch, count * sizeof(id));
    else
        merge(objects, scratch, scratch + half, scratch + count, compare);
}

// Works on copies, so that a comparison which throws leaves every element in place.
static void sort_by_comparing(id *objects, size_t count, NSComparator compare) {
    id on_stack[2 * few];
    SCOPED_MEMORY id *on_heap = count > few ? memory_resize(NULL, count, 2 * sizeof(id)) : NULL;
    id *sorted = on_heap ?: on_stack;
    memcpy(sorted, objects, count * sizeof(id));
    memcpy(sorted + count, objects, count * sizeof(id));
    merge_sort(sorted, sorted + count, count, compare);
    memcpy(objects, sorted, count * sizeof(id));
}

// A smaller key means a smaller object. Objects with equal keys remain to be compared.
typedef struct {
    uint64_t key;
    id object;
} Keyed;

static const uint64_t top_bit = 1ul << 63;

static bool key_integers(Keyed *keyed, const id *objects, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!is_tagged_integer(objects[i])) return false;
        keyed[i] = (Keyed){(uint64_t)tagged_number_bits(objects[i]) ^ top_bit, objects[i]};
    }
    return true;
}

static bool key_numbers(Keyed *keyed, const id *objects, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!is_concrete_number(objects[i])) return false;
        double value = [objects[i] doubleValue] + 0.0; // -0 becomes 0
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        keyed[i] = (Keyed){isnan(value) ? 0 : bits & top_bit ? ~bits : bits | top_bit, objects[i]};
    }
    return true;
}

// The key is the 8 bytes that follow the prefix which all the strings share.
static bool key_ascii_strings(Keyed *keyed, const id *objects, size_t count) {
    TextSpace first_space, space;
    Text shared, text;
    if (!string_peek(objects[0], &first_space, &shared) || shared.wide) return false;
    for (size_t i = 1; i < count; i++) {
        if (!string_peek(objects[i], &space, &text) || text.wide) return false;
        size_t same = 0, limit = MIN(shared.length, text.length);
        while (same < limit && text_at(text, same) == text_at(shared, same)) same++;
        shared.length = same;
    }
    for (size_t i = 0; i < count; i++) {
        text = text_from(string_text(objects[i], &space), shared.length);
        uint64_t bytes = 0;
        copy_bytes((char *)&bytes, text.units, MIN(text.length, sizeof bytes));
        keyed[i] = (Keyed){__builtin_bswap64(bytes), objects[i]};
    }
    return true;
}

static void insertion_sort_keys(Keyed *keyed, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Keyed item = keyed[i];
        size_t at = i;
        for (; at > 0 && keyed[at - 1].key > item.key; at--) keyed[at] = keyed[at - 1];
        keyed[at] = item;
    }
}

// Splits on the top 8 bits of the range that the keys span, then sorts each part likewise.
static void radix_sort(Keyed *keyed, Keyed *scratch, size_t count) {
    if (count <= few) {
        insertion_sort_keys(keyed, count);
        return;
    }
    uint64_t low = UINT64_MAX, high = 0;
    for (size_t i = 0; i < count; i++) {
        low = MIN(low, keyed[i].key);
        high = MAX(high, keyed[i].key);
    }
    if (low == high) return;
    int shift = MAX(56 - __builtin_clzl(high - low), 0);
    size_t ends[257] = {};
    for (size_t i = 0; i < count; i++) ends[((keyed[i].key - low) >> shift) + 1]++;
    for (size_t part = 1; part < 256; part++) ends[part] += ends[part - 1];
    for (size_t i = 0; i < count; i++) scratch[ends[(keyed[i].key - low) >> shift]++] = keyed[i];
    memcpy(keyed, scratch, count * sizeof *keyed);
    for (size_t part = 0, start = 0; part < 256 && shift > 0; start = ends[part++])
        if (ends[part] - start > 1) radix_sort(keyed + start, scratch, ends[part] - start);
}

// Sorts as -compare: would, if the objects are all numbers or all ASCII strings of the library's.
static bool sort_by_keys(id *objects, size_t count, NSComparator compare) {
    Keyed on_stack[few];
    SCOPED_MEMORY Keyed *on_heap =
        count > few ? memory_resize(NULL, count, 2 * sizeof(Keyed)) : NULL;
    Keyed *keyed = on_heap ?: on_stack;
    bool exact = key_integers(keyed, objects, count);
    if (!exact && !key_numbers(keyed, objects, count) && !key_ascii_strings(keyed, objects, count))
        return false;
    radix_sort(keyed, keyed + count, count);
    for (size_t i = 0; i < count; i++) objects[i] = keyed[i].object;
    for (size_t start = 0, end = 1; !exact && start < count; start = end++) {
        while (end < count && keyed[end].key == keyed[start].key) end++;
        if (end - start > 1) sort_by_comparing(objects + start, end - start, compare);
    }
    return true;
}

static NSArray *sorted_create(NSArray *array, NSComparator compare, bool is_natural_order) {
    SCOPED_OBJECT NSArray *sorted = array_create(array_span(array), (Span){});
    Span span = array_span(sorted);
    id *objects = (id *)span.objects;
    if (span.count > 1 && !(is_natural_order && sort_by_keys(objects, span.count, compare)))
        sort_by_comparing(objects, span.count, compare);
    return handed_over(&sorted);
}

static NSArray *sorted_by_selector_create(Call call, SEL selector) {
    require_argument(call, selector, "selector");
    NSComparator compare = ^(id first, id second) {
        return SEND(NSComparisonResult, id)(first, selector, second);
    };
    return sorted_create(call.receiver, compare, selector == @selector(compare:));
}

static NSArray *sorted_by_block_create(Call call, NSComparator compare) {
    require_argument(call, compare, "comparator");
    return sorted_create(call.receiver, compare, false);
}

typedef NSInteger (*CompareFunction)(id, id, void *);

static NSArray *sorted_by_function_create(Call call, CompareFunction function, void *context) {
    require_argument(call, (const void *)function, "function");
    return sorted_by_block_create(call, ^(id first, id second) {
        return (NSComparisonResult)function(first, second, context);
    });
}

// Gives a mutable array the elements of a sorted copy, which must be made after the watch began.
static void adopt(MutationWatch watch, NSArray *sorted) {
    SCOPED_OBJECT NSArray *owned = sorted;
    watch_check(&watch);
    __NSArrayM *array = watch.collection;
    Span span = array_span(sorted);
    if (stored_class(array) != CLASS(__NSArrayM) || array->_count != span.count) {
        [array setArray:sorted];
        return;
    }
    for (size_t i = 0; i < span.count; i++) {
        id old = array->_objects[i];
        array->_objects[i] = span.objects[i];
        ((id *)span.objects)[i] = old;
    }
    array->_mutations++;
}

@implementation NSArray (NSArraySorting)

- (NSArray *)sortedArrayUsingSelector:(SEL)comparator {
    return returned(sorted_by_selector_create(THIS_CALL, comparator));
}

- (NSArray *)sortedArrayUsingComparator:(NSComparator NS_NOESCAPE)comparator {
    return returned(sorted_by_block_create(THIS_CALL, comparator));
}

- (NSArray *)sortedArrayWithOptions:(NSSortOptions)options
                    usingComparator:(NSComparator NS_NOESCAPE)comparator {
    return [self sortedArrayUsingComparator:comparator];
}

- (NSArray *)sortedArrayUsingFunction:(CompareFunction)comparator context:(void *)context {
    return returned(sorted_by_function_create(THIS_CALL, comparator, context));
}

@end

@implementation NSMutableArray (NSArraySorting)

- (void)sortUsingSelector:(SEL)comparator {
    MutationWatch watch = watch_begin(self);
    adopt(watch, sorted_by_selector_create(THIS_CALL, comparator));
}

- (void)sortUsingComparator:(NSComparator NS_NOESCAPE)comparator {
    MutationWatch watch = watch_begin(self);
    adopt(watch, sorted_by_block_create(THIS_CALL, comparator));
}

- (void)sortWithOptions:(NSSortOptions)options
        usingComparator:(NSComparator NS_NOESCAPE)comparator {
    [self sortUsingComparator:comparator];
}

- (void)sortUsingFunction:(CompareFunction)comparator context:(void *)context {
    MutationWatch watch = watch_begin(self);
    adopt(watch, sorted_by_function_create(THIS_CALL, comparator, context));
}

@end
