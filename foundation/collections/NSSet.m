// The set cluster: the public classes in terms of the primitive methods, then the concrete ones.
#import "collections/array.h"
#import "collections/table.h"

@interface __NSSetI : NSSet {
  @package
    Table _table;
}
@end

@interface __NSSetM : NSMutableSet {
  @package
    Table _table;
}
@end

@interface __NSPlaceholderSet : NSMutableSet
@end

DECLARE_CLASS(NSMutableSet);
DECLARE_CLASS(__NSSetI);
DECLARE_CLASS(__NSSetM);
DECLARE_CLASS(__NSPlaceholderSet);

static StaticObject placeholders[2] = {{CLASS(__NSPlaceholderSet)}, {CLASS(__NSPlaceholderSet)}};

// The table of a concrete set; NULL for anything else.
static Table *set_table(id object) {
    Class cls = stored_class(object);
    if (cls == CLASS(__NSSetI)) return &((__NSSetI *)object)->_table;
    return cls == CLASS(__NSSetM) ? &((__NSSetM *)object)->_table : NULL;
}

static inline void add_member(Table *table, id object) {
    uint32_t hash = table_hash(object);
    if (table_find_hashed(table, object, hash)) return;
    if (table->count == table->capacity) table_reserve(table, table->count + 1);
    table_append(table, retained(object), nil, hash);
}

static NSSet *set_by_adding(NSSet *set, id<NSFastEnumeration> more) {
    NSSet *result = [[[NSSet alloc] initWithSet:set] autorelease];
    for (id object in more) add_member(set_table(result), object);
    return result;
}

@implementation NSSet

+ (instancetype)allocWithZone:(NSZone *)zone {
    if (self == CLASS(NSSet) || self == CLASS(__NSSetI)) return (id)&placeholders[0];
    if (self == CLASS(NSMutableSet) || self == CLASS(__NSSetM)) return (id)&placeholders[1];
    return [super allocWithZone:zone];
}

+ (instancetype)set {
    return returned([[self alloc] init]);
}

+ (instancetype)setWithObject:(id)object {
    return [self setWithObjects:&object count:1];
}

+ (instancetype)setWithObjects:(id)first, ... {
    return [self setWithArray:ARRAY_FROM_ARGUMENTS(first)];
}

+ (instancetype)setWithObjects:(const id[])objects count:(NSUInteger)count {
    return returned([[self alloc] initWithObjects:objects count:count]);
}

+ (instancetype)setWithArray:(NSArray *)array {
    return returned([[self alloc] initWithArray:array]);
}

+ (instancetype)setWithSet:(NSSet *)set {
    return returned([[self alloc] initWithSet:set]);
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    if (count > 0) raise_abstract(THIS_CALL);
    return [super init];
}

- (instancetype)initWithObjects:(id)first, ... {
    return [self initWithArray:ARRAY_FROM_ARGUMENTS(first)];
}

- (instancetype)initWithArray:(NSArray *)array {
    SCOPED_OBJECT NSArray *unchanging = [array copy];
    Span span = array_span(unchanging);
    return [self initWithObjects:span.objects count:span.count];
}

- (instancetype)initWithSet:(NSSet *)set {
    return [self initWithArray:set.allObjects];
}

- (instancetype)initWithSet:(NSSet *)set copyItems:(BOOL)copyItems {
    return copyItems ? [self initWithArray:array_from_elements(set, true)] : [self initWithSet:set];
}

- (NSUInteger)count {
    raise_abstract(THIS_CALL);
}

- (id)member:(id)object {
    raise_abstract(THIS_CALL);
}

- (NSEnumerator *)objectEnumerator {
    raise_abstract(THIS_CALL);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return enumerate_subclass(self, state, buffer, @selector(objectEnumerator));
}

- (NSArray *)allObjects {
    const Table *table = set_table(self);
    return table ? table_list(table, false) : array_from_elements(self, false);
}

- (id)anyObject {
    for (id object in self) return object;
    return nil;
}

- (BOOL)containsObject:(id)object {
    return object && [self member:object];
}

- (BOOL)intersectsSet:(NSSet *)other {
    if (other.count < self.count) return [other intersectsSet:self];
    for (id object in self)
        if ([other member:object]) return YES;
    return NO;
}

- (BOOL)isSubsetOfSet:(NSSet *)other {
    GUARD_NESTING();
    for (id object in self)
        if (![other member:object]) return NO;
    return YES;
}

- (BOOL)isEqualToSet:(NSSet *)other {
    return self == other || (other && self.count == other.count && [self isSubsetOfSet:other]);
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:CLASS(NSSet)] && [self isEqualToSet:other];
}

- (NSUInteger)hash {
    return collection_hash(self);
}

- (NSString *)description {
    return collection_describe(self);
}

- (id)copyWithZone:(NSZone *)zone {
    return [[NSSet alloc] initWithSet:self];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [[NSMutableSet alloc] initWithSet:self];
}

- (NSSet *)setByAddingObject:(id)object {
    require_argument(THIS_CALL, object, "object");
    return set_by_adding(self, @[ object ]);
}

- (NSSet *)setByAddingObjectsFromArray:(NSArray *)other {
    return set_by_adding(self, other);
}

- (NSSet *)setByAddingObjectsFromSet:(NSSet *)other {
    return set_by_adding(self, other);
}

- (NSSet *)objectsPassingTest:(BOOL(NS_NOESCAPE ^)(id, BOOL *))test {
    require_argument(THIS_CALL, test, "block");
    NSSet *passed = [NSSet set];
    [self enumerateObjectsUsingBlock:^(id object, BOOL *stop) {
        if (test(object, stop)) add_member(set_table(passed), object);
    }];
    return passed;
}

- (void)enumerateObjectsUsingBlock:(void(NS_NOESCAPE ^)(id, BOOL *))block {
    require_argument(THIS_CALL, block, "block");
    BOOL stop = NO;
    for (id object in self) {
        block(object, &stop);
        if (stop) return;
    }
}

- (void)enumerateObjectsWithOptions:(NSEnumerationOptions)options
                         usingBlock:(void(NS_NOESCAPE ^)(id, BOOL *))block {
    [self enumerateObjectsUsingBlock:block];
}

- (void)makeObjectsPerformSelector:(SEL)selector {
    [self makeObjectsPerformSelector:selector withObject:nil];
}

- (void)makeObjectsPerformSelector:(SEL)selector withObject:(id)argument {
    perform_on_elements(THIS_CALL, selector, argument);
}

@end

@implementation NSMutableSet

+ (instancetype)set {
    return returned(create_with_capacity(self, CLASS(NSMutableSet), 0));
}

+ (instancetype)setWithCapacity:(NSUInteger)capacity {
    return returned(create_with_capacity(self, CLASS(NSMutableSet), capacity));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return [super init];
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    return initialize_by_adding(THIS_CALL, CLASS(NSMutableSet), objects, count);
}

- (void)addObject:(id)object {
    raise_abstract(THIS_CALL);
}

- (void)removeObject:(id)object {
    raise_abstract(THIS_CALL);
}

- (void)addObjectsFromArray:(NSArray *)array {
    for (id object in array) [self addObject:object];
}

- (void)unionSet:(NSSet *)other {
    if (other == self) return;
    for (id object in other) [self addObject:object];
}

- (void)minusSet:(NSSet *)other {
    SCOPED_OBJECT NSSet *unwanted = other == self ? [other copy] : [other retain];
    for (id object in unwanted) [self removeObject:object];
}

- (void)intersectSet:(NSSet *)other {
    [self minusSet:[self objectsPassingTest:^BOOL(id object, BOOL *stop) {
              return ![other member:object];
          }]];
}

- (void)setSet:(NSSet *)other {
    NSArray *members = other.allObjects;
    [self removeAllObjects];
    [self addObjectsFromArray:members];
}

- (void)removeAllObjects {
    [self minusSet:self];
}

@end

// The methods that read the table, which both concrete classes have.
// clang-format off
#define SET_METHODS \
    TABLE_METHODS \
    - (id)member:(id)object { \
        const Entry *entry = table_find(&_table, object); \
        return entry ? entry->key : nil; \
    } \
    - (BOOL)containsObject:(id)object { return table_find(&_table, object) != NULL; } \
    - (NSEnumerator *)objectEnumerator { return enumerator_over(self); }
// clang-format on

@implementation __NSSetI

SET_METHODS

- (id)copyWithZone:(NSZone *)zone {
    return objc_retain(self);
}

@end

@implementation __NSSetM

SET_METHODS

- (void)addObject:(id)object {
    require_argument(THIS_CALL, object, "object");
    add_member(&_table, object);
}

- (void)removeObject:(id)object {
    require_argument(THIS_CALL, object, "object");
    table_remove(&_table, object);
}

- (void)removeAllObjects {
    table_clear(&_table);
}

@end

@implementation __NSPlaceholderSet

IMMORTAL_METHODS

- (instancetype)init {
    return object_create(self == (id)&placeholders[0] ? CLASS(__NSSetI) : CLASS(__NSSetM));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    id set = [self init];
    if (capacity) table_reserve(set_table(set), memory_hint(capacity));
    return set;
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    require_objects(THIS_CALL, objects, count);
    // There may be far fewer members than objects.
    SCOPED_OBJECT id set = [self initWithCapacity:MIN(count, 4096u)];
    for (NSUInteger i = 0; i < count; i++) add_member(set_table(set), objects[i]);
    return handed_over(&set);
}

- (instancetype)initWithSet:(NSSet *)other {
    const Table *original = set_table(other);
    if (!original) return [super initWithSet:other];
    SCOPED_OBJECT id set = [self init];
    table_copy(set_table(set), original);
    return handed_over(&set);
}

@end
