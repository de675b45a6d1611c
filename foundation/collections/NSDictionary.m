// The dictionary cluster's public classes, in terms of the primitive methods.
#import "collections/array.h"
#import "collections/dictionary.h"

static id initialize_from_pairs(Call call, NSArray *objects_and_keys) {
    Span pairs = array_span(objects_and_keys);
    if (pairs.count % 2)
        raise_in(call, NSInvalidArgumentException, @"second object of each pair must be non-nil");
    NSUInteger count = pairs.count / 2;
    SCOPED_MEMORY id *objects = memory_resize(NULL, pairs.count, sizeof(id));
    for (NSUInteger i = 0; i < pairs.count; i++) objects[i % 2 * count + i / 2] = pairs.objects[i];
    return [call.receiver initWithObjects:objects forKeys:objects + count count:count];
}

@implementation NSDictionary

+ (instancetype)allocWithZone:(NSZone *)zone {
    if (self == CLASS(NSDictionary) || self == CLASS(__NSDictionaryI) ||
        self == CLASS(__NSDictionary0))
        return (id)&dictionary_placeholders[0];
    if (self == CLASS(NSMutableDictionary) || self == CLASS(__NSDictionaryM))
        return (id)&dictionary_placeholders[1];
    return [super allocWithZone:zone];
}

+ (instancetype)dictionary {
    return returned([[self alloc] init]);
}

+ (instancetype)dictionaryWithObject:(id)object forKey:(id<NSCopying>)key {
    return [self dictionaryWithObjects:&object forKeys:&key count:1];
}

+ (instancetype)dictionaryWithObjects:(const id[])objects
                              forKeys:(const id<NSCopying>[])keys
                                count:(NSUInteger)count {
    return returned([[self alloc] initWithObjects:objects forKeys:keys count:count]);
}

+ (instancetype)dictionaryWithObjects:(NSArray *)objects forKeys:(NSArray *)keys {
    return returned([[self alloc] initWithObjects:objects forKeys:keys]);
}

+ (instancetype)dictionaryWithObjectsAndKeys:(id)first, ... {
    return returned(initialize_from_pairs((Call){[self alloc], _cmd}, ARRAY_FROM_ARGUMENTS(first)));
}

+ (instancetype)dictionaryWithDictionary:(NSDictionary *)other {
    return returned([[self alloc] initWithDictionary:other]);
}

- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
    if (count > 0) raise_abstract(THIS_CALL);
    return [super init];
}

- (instancetype)initWithObjects:(NSArray *)objects forKeys:(NSArray *)keys {
    SCOPED_OBJECT NSArray *own_objects = [objects copy];
    SCOPED_OBJECT NSArray *own_keys = [keys copy];
    Span values = array_span(own_objects), names = array_span(own_keys);
    if (values.count != names.count)
        raise_in(THIS_CALL, NSInvalidArgumentException,
                 @"count of objects (%lu) differs from count of keys (%lu)", values.count,
                 names.count);
    return [self initWithObjects:values.objects forKeys:names.objects count:names.count];
}

- (instancetype)initWithObjectsAndKeys:(id)first, ... {
    return initialize_from_pairs(THIS_CALL, ARRAY_FROM_ARGUMENTS(first));
}

- (instancetype)initWithDictionary:(NSDictionary *)other {
    return [self initWithObjects:other.allValues forKeys:other.allKeys];
}

- (instancetype)initWithDictionary:(NSDictionary *)other copyItems:(BOOL)copyItems {
    if (!copyItems) return [self initWithDictionary:other];
    return [self initWithObjects:array_from_elements(other.allValues, true) forKeys:other.allKeys];
}

- (NSUInteger)count {
    raise_abstract(THIS_CALL);
}

- (id)objectForKey:(id)key {
    raise_abstract(THIS_CALL);
}

- (NSEnumerator *)keyEnumerator {
    raise_abstract(THIS_CALL);
}

- (id)objectForKeyedSubscript:(id)key {
    return [self objectForKey:key];
}

- (NSArray *)allKeys {
    const Table *table = dictionary_table(self);
    return table ? table_list(table, false) : array_from_elements(self, false);
}

- (NSArray *)allValues {
    const Table *table = dictionary_table(self);
    return table ? table_list(table, true) : self.objectEnumerator.allObjects;
}

- (NSArray *)allKeysForObject:(id)object {
    NSMutableArray *keys = [NSMutableArray array];
    [self enumerateKeysAndObjectsUsingBlock:^(id key, id value, BOOL *stop) {
        if (objects_equal(object, value)) [keys addObject:key];
    }];
    return keys;
}

- (NSArray *)objectsForKeys:(NSArray *)keys notFoundMarker:(id)marker {
    require_argument(THIS_CALL, marker, "marker");
    NSMutableArray *objects = [NSMutableArray arrayWithCapacity:keys.count];
    for (id key in keys) [objects addObject:[self objectForKey:key] ?: marker];
    return objects;
}

- (NSArray *)keysSortedByValueUsingSelector:(SEL)comparator {
    require_argument(THIS_CALL, comparator, "selector");
    return [self keysSortedByValueUsingComparator:^(id first, id second) {
        return SEND(NSComparisonResult, id)(first, comparator, second);
    }];
}

- (NSArray *)keysSortedByValueUsingComparator:(NSComparator NS_NOESCAPE)comparator {
    require_argument(THIS_CALL, comparator, "comparator");
    return [self.allKeys sortedArrayUsingComparator:^(id first, id second) {
        return comparator([self objectForKey:first], [self objectForKey:second]);
    }];
}

- (BOOL)isEqualToDictionary:(NSDictionary *)other {
    return other && collections_equal(self, other);
}

- (BOOL)isEqual:(id)other {
    return self == other ||
           ([other isKindOfClass:CLASS(NSDictionary)] && collections_equal(self, other));
}

- (NSUInteger)hash {
    return collection_hash(self);
}

- (NSString *)description {
    return collection_describe(self);
}

- (id)copyWithZone:(NSZone *)zone {
    return [[NSDictionary alloc] initWithDictionary:self];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [[NSMutableDictionary alloc] initWithDictionary:self];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return enumerate_subclass(self, state, buffer, @selector(keyEnumerator));
}

- (NSEnumerator *)objectEnumerator {
    const Table *table = dictionary_table(self);
    if (table) return table_value_enumerator(table, self);
    NSEnumerator *keys = [self keyEnumerator];
    return enumerator_with_block(^{
        id key = [keys nextObject];
        return key ? [self objectForKey:key] : nil;
    });
}

- (void)enumerateKeysAndObjectsUsingBlock:(void(NS_NOESCAPE ^)(id, id, BOOL *))block {
    require_argument(THIS_CALL, block, "block");
    BOOL stop = NO;
    const Table *table = dictionary_table(self);
    if (!table) {
        for (id key in self) {
            block(key, [self objectForKey:key], &stop);
            if (stop) break;
        }
        return;
    }
    TableWalk walk = table_walk_begin(table, self);
    for (const Entry *entry; !stop && (entry = table_walk_next(&walk));)
        block(entry->key, entry->value, &stop);
}

- (void)enumerateKeysAndObjectsWithOptions:(NSEnumerationOptions)options
                                usingBlock:(void(NS_NOESCAPE ^)(id, id, BOOL *))block {
    [self enumerateKeysAndObjectsUsingBlock:block];
}

@end

@implementation NSMutableDictionary

+ (instancetype)dictionary {
    return returned(create_with_capacity(self, CLASS(NSMutableDictionary), 0));
}

+ (instancetype)dictionaryWithCapacity:(NSUInteger)capacity {
    return returned(create_with_capacity(self, CLASS(NSMutableDictionary), capacity));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return [super init];
}

- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
    require_objects(THIS_CALL, objects, count);
    require_objects(THIS_CALL, keys, count);
    self = initialize_with_capacity(self, CLASS(NSMutableDictionary), count);
    for (NSUInteger i = 0; i < count; i++) [self setObject:objects[i] forKey:keys[i]];
    return self;
}

- (void)setObject:(id)object forKey:(id<NSCopying>)key {
    raise_abstract(THIS_CALL);
}

- (void)removeObjectForKey:(id)key {
    raise_abstract(THIS_CALL);
}

- (void)setObject:(id)object forKeyedSubscript:(id<NSCopying>)key {
    if (object)
        [self setObject:object forKey:key];
    else
        [self removeObjectForKey:key];
}

// The source is held, because it may be a value that is about to be replaced.
- (void)addEntriesFromDictionary:(NSDictionary *)other {
    if (other == self) return;
    SCOPED_OBJECT NSDictionary *source = [other retain];
    [source enumerateKeysAndObjectsUsingBlock:^(id key, id object, BOOL *stop) {
        [self setObject:object forKey:key];
    }];
}

- (void)removeObjectsForKeys:(NSArray *)keys {
    SCOPED_OBJECT NSArray *held = [keys retain];
    for (id key in held) [self removeObjectForKey:key];
}

- (void)removeAllObjects {
    [self removeObjectsForKeys:self.allKeys];
}

- (void)setDictionary:(NSDictionary *)other {
    if (other == self) return;
    SCOPED_OBJECT NSDictionary *source = [other retain];
    [self removeAllObjects];
    [self addEntriesFromDictionary:source];
}

@end
