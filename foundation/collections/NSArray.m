// The array cluster's public classes, in terms of the primitive methods.
#import "collections/array.h"
#import "text/format.h"

DECLARE_CLASS(__NSArray0);

static NSUInteger first_index_passing(NSArray *array, bool(NS_NOESCAPE ^ test)(id object)) {
    NSUInteger index = 0;
    for (id object in array) {
        if (test(object)) return index;
        index++;
    }
    return NSNotFound;
}

@implementation NSArray

+ (instancetype)allocWithZone:(NSZone *)zone {
    if (self == CLASS(NSArray) || self == CLASS(__NSArrayI) || self == CLASS(__NSArray0))
        return (id)&array_placeholders[0];
    if (self == CLASS(NSMutableArray) || self == CLASS(__NSArrayM))
        return (id)&array_placeholders[1];
    return [super allocWithZone:zone];
}

+ (instancetype)array {
    return returned([[self alloc] init]);
}

+ (instancetype)arrayWithObject:(id)object {
    return returned([[self alloc] initWithObjects:&object count:1]);
}

+ (instancetype)arrayWithObjects:(id)first, ... {
    return [self arrayWithArray:ARRAY_FROM_ARGUMENTS(first)];
}

+ (instancetype)arrayWithObjects:(const id[])objects count:(NSUInteger)count {
    return returned([[self alloc] initWithObjects:objects count:count]);
}

+ (instancetype)arrayWithArray:(NSArray *)array {
    return returned([[self alloc] initWithArray:array]);
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    if (count > 0) raise_abstract(THIS_CALL);
    return [super init];
}

- (instancetype)initWithObjects:(id)first, ... {
    return [self initWithArray:ARRAY_FROM_ARGUMENTS(first)];
}

- (instancetype)initWithArray:(NSArray *)array {
    Span span = array_span(array);
    return [self initWithObjects:span.objects count:span.count];
}

- (instancetype)initWithArray:(NSArray *)array copyItems:(BOOL)copyItems {
    return [self initWithArray:copyItems ? array_from_elements(array, true) : array];
}

- (NSUInteger)count {
    raise_abstract(THIS_CALL);
}

- (id)objectAtIndex:(NSUInteger)index {
    raise_abstract(THIS_CALL);
}

- (id)objectAtIndexedSubscript:(NSUInteger)index {
    return [self objectAtIndex:index];
}

- (id)firstObject {
    return self.count > 0 ? [self objectAtIndex:0] : nil;
}

- (id)lastObject {
    NSUInteger count = self.count;
    return count > 0 ? [self objectAtIndex:count - 1] : nil;
}

- (void)getObjects:(id[])objects range:(NSRange)range {
    require_range(THIS_CALL, range, self.count);
    Span span;
    if (range.length > 0 && array_peek(self, &span))
        memcpy(objects, span.objects + range.location, range.length * sizeof(id));
    else
        for (NSUInteger i = 0; i < range.length; i++)
            objects[i] = [self objectAtIndex:range.location + i];
}

- (BOOL)containsObject:(id)object {
    return [self indexOfObject:object] != NSNotFound;
}

- (NSUInteger)indexOfObject:(id)object {
    return first_index_passing(self, ^(id element) {
        return objects_equal(object, element);
    });
}

- (NSUInteger)indexOfObject:(id)object inRange:(NSRange)range {
    require_range(THIS_CALL, range, self.count);
    for (NSUInteger index = range.location; index < NSMaxRange(range); index++)
        if (objects_equal(object, [self objectAtIndex:index])) return index;
    return NSNotFound;
}

- (NSUInteger)indexOfObjectIdenticalTo:(id)object {
    Span span;
    if (!array_peek(self, &span))
        return first_index_passing(self, ^bool(id element) {
            return element == object;
        });
#pragma unroll 4
    for (NSUInteger index = 0; index < span.count; index++)
        if (span.objects[index] == object) return index;
    return NSNotFound;
}

- (NSUInteger)indexOfObjectPassingTest:(BOOL(NS_NOESCAPE ^)(id, NSUInteger, BOOL *))test {
    require_argument(THIS_CALL, test, "block");
    __block NSUInteger found = NSNotFound;
    [self enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
        if (!test(object, index, stop)) return;
        found = index;
        *stop = YES;
    }];
    return found;
}

- (BOOL)isEqualToArray:(NSArray *)other {
    return other && collections_equal(self, other);
}

- (BOOL)isEqual:(id)other {
    return self == other ||
           ([other isKindOfClass:CLASS(NSArray)] && collections_equal(self, other));
}

- (NSUInteger)hash {
    return collection_hash(self);
}

- (NSString *)description {
    return collection_describe(self);
}

- (id)copyWithZone:(NSZone *)zone {
    return array_create(array_span(self), (Span){});
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [[NSMutableArray alloc] initWithArray:self];
}

- (NSArray *)arrayByAddingObject:(id)object {
    require_argument(THIS_CALL, object, "object");
    return returned(array_create(array_span(self), (Span){&object, 1}));
}

- (NSArray *)arrayByAddingObjectsFromArray:(NSArray *)other {
    return returned(array_create(array_span(self), array_span(other)));
}

- (NSArray *)subarrayWithRange:(NSRange)range {
    require_range(THIS_CALL, range, self.count);
    if (range.length == 0) return @[];
    Span span;
    if (array_peek(self, &span))
        return returned(
            array_create((Span){span.objects + range.location, range.length}, (Span){}));
    SCOPED_OBJECT __NSArrayI *part = array_create_unfilled(range.length);
    for (NSUInteger i = 0; i < range.length; i++)
        part->_objects[i] = retained([self objectAtIndex:range.location + i]);
    return objc_retainAutorelease(part);
}

- (NSString *)componentsJoinedByString:(NSString *)separator {
    SCOPED_OBJECT NSString *unchanging = [separator copy];
    Text joint = TEXT_OF(unchanging);
    SCOPED_BUFFER(joined);
    bool first = true;
    for (id object in self) {
        if (!first) buffer_append(&joined, joint);
        format_object(&joined, object);
        first = false;
    }
    return string_with_text(joined.text);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return enumerate_subclass(self, state, buffer, NULL);
}

- (NSEnumerator *)objectEnumerator {
    if (is_concrete_array(stored_class(self))) return enumerator_over(self);
    __block NSUInteger index = 0;
    return enumerator_with_block(^{
        return index < self.count ? [self objectAtIndex:index++] : nil;
    });
}

- (NSEnumerator *)reverseObjectEnumerator {
    return enumerator_in_reverse(self);
}

// Returns how many elements it visited before the end, a stop or a mutation.
static inline NSUInteger visit_span(Span span, MutationWatch watch, BOOL *stop,
                                    void(NS_NOESCAPE ^ block)(id, NSUInteger, BOOL *)) {
    NSUInteger index = 0;
#pragma unroll 4
    for (; index < span.count; index++) {
        block(span.objects[index], index, stop);
        if (UNLIKELY(*stop) || UNLIKELY(*watch.counter != watch.seen)) return index + 1;
    }
    return index;
}

- (void)enumerateObjectsUsingBlock:(void(NS_NOESCAPE ^)(id, NSUInteger, BOOL *))block {
    require_argument(THIS_CALL, block, "block");
    BOOL stop = NO;
    Span span;
    if (LIKELY(array_peek(self, &span))) {
        NSUInteger done = visit_span(span, watch_begin(self), &stop, block);
        if (!stop && UNLIKELY(done < MAX(span.count, array_span(self).count)))
            objc_enumerationMutation(self);
        return;
    }
    NSUInteger index = 0;
    for (id object in self) {
        block(object, index++, &stop);
        if (stop) return;
    }
}

- (void)enumerateObjectsWithOptions:(NSEnumerationOptions)options
                         usingBlock:(void(NS_NOESCAPE ^)(id, NSUInteger, BOOL *))block {
    if (!(options & NSEnumerationReverse)) {
        [self enumerateObjectsUsingBlock:block];
        return;
    }
    require_argument(THIS_CALL, block, "block");
    ReverseWalk walk = reverse_walk_begin(self);
    BOOL stop = NO;
    for (id object; !stop && (object = reverse_walk_next(&walk));) block(object, walk.left, &stop);
}

- (void)makeObjectsPerformSelector:(SEL)selector {
    [self makeObjectsPerformSelector:selector withObject:nil];
}

- (void)makeObjectsPerformSelector:(SEL)selector withObject:(id)argument {
    perform_on_elements(THIS_CALL, selector, argument);
}

@end

// One pass, however many elements go. If the test throws, nothing has changed.
static void remove_where(NSMutableArray *array, bool(NS_NOESCAPE ^ unwanted)(id object)) {
    SCOPED_OBJECT NSMutableArray *kept = nil;
    NSUInteger first = 0;
    for (id object in array) {
        bool goes = unwanted(object);
        if (!kept && goes) kept = [NSMutableArray new];
        if (!kept) first++;
        if (!goes) [kept addObject:object];
    }
    if (kept)
        [array replaceObjectsInRange:NSMakeRange(first, array.count - first)
                withObjectsFromArray:kept];
}

@implementation NSMutableArray

+ (instancetype)array {
    return returned(create_with_capacity(self, CLASS(NSMutableArray), 0));
}

+ (instancetype)arrayWithCapacity:(NSUInteger)capacity {
    return returned(create_with_capacity(self, CLASS(NSMutableArray), capacity));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return [super init];
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    return initialize_by_adding(THIS_CALL, CLASS(NSMutableArray), objects, count);
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
    raise_abstract(THIS_CALL);
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    raise_abstract(THIS_CALL);
}

- (void)addObject:(id)object {
    [self insertObject:object atIndex:self.count];
}

- (void)removeLastObject {
    if (self.count > 0) [self removeObjectAtIndex:self.count - 1];
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
    require_index(THIS_CALL, index, self.count);
    [self insertObject:object atIndex:index];
    [self removeObjectAtIndex:index + 1];
}

- (void)setObject:(id)object atIndexedSubscript:(NSUInteger)index {
    NSUInteger count = self.count;
    require_argument(THIS_CALL, object, "object");
    if (index == count) {
        [self addObject:object];
    } else {
        require_index(THIS_CALL, index, count);
        [self replaceObjectAtIndex:index withObject:object];
    }
}

- (void)exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second {
    require_index(THIS_CALL, MAX(first, second), self.count);
    SCOPED_OBJECT id object = retained([self objectAtIndex:first]);
    [self replaceObjectAtIndex:first withObject:[self objectAtIndex:second]];
    [self replaceObjectAtIndex:second withObject:object];
}

- (void)replaceObjectsInRange:(NSRange)range withObjectsFromArray:(NSArray *)other {
    require_range(THIS_CALL, range, self.count);
    SCOPED_OBJECT NSArray *added = array_create(array_span(other), (Span){});
    NSUInteger index = NSMaxRange(range);
    while (index > range.location) [self removeObjectAtIndex:--index];
    for (id object in added) [self insertObject:object atIndex:index++];
}

- (void)addObjectsFromArray:(NSArray *)other {
    [self replaceObjectsInRange:NSMakeRange(self.count, 0) withObjectsFromArray:other];
}

- (void)setArray:(NSArray *)other {
    [self replaceObjectsInRange:NSMakeRange(0, self.count) withObjectsFromArray:other];
}

- (void)removeObjectsInRange:(NSRange)range {
    require_range(THIS_CALL, range, self.count);
    [self replaceObjectsInRange:range withObjectsFromArray:@[]];
}

- (void)removeAllObjects {
    [self setArray:@[]];
}

- (void)removeObject:(id)object {
    remove_where(self, ^(id element) {
        return objects_equal(object, element);
    });
}

- (void)removeObjectIdenticalTo:(id)object {
    remove_where(self, ^bool(id element) {
        return element == object;
    });
}

// Against a short list, searching beats hashing, and asks nothing of the elements' -hash.
- (void)removeObjectsInArray:(NSArray *)other {
    SCOPED_OBJECT id unwanted =
        other.count > 16 ? [[NSSet alloc] initWithArray:other] : [other copy];
    remove_where(self, ^bool(id element) {
        return [unwanted containsObject:element];
    });
}

@end
