// Enumerators. Each gives for-in one object at a time, so that a loop which breaks has consumed no
// more than it saw.
#import "collections/array.h"
#import "collections/table.h"

unsigned long never_mutated;

static inline NSUInteger yield_one(NSFastEnumerationState *state, id *buffer, id object) {
    buffer[0] = object;
    state->itemsPtr = buffer;
    state->mutationsPtr = &never_mutated;
    return object != nil;
}

// The methods of an enumerator whose next object is the value of an expression.
// clang-format off
#define ENUMERATOR_METHODS(next) \
    - (id)nextObject { return next; } \
    - (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id[])buffer \
                                        count:(NSUInteger)capacity { \
        return yield_one(state, buffer, next); \
    }
// clang-format on

// The enumerator is autoreleased before the loop's body first runs, so it outlives the loop.
NSUInteger enumerate_subclass(id collection, NSFastEnumerationState *state, id *buffer,
                              SEL make_enumerator) {
    unsigned long *first_count = &state->extra[0];
    NSEnumerator **enumerator = (NSEnumerator **)&state->extra[1];
    NSUInteger count = [collection count], index = state->state++;
    if (index == 0) *first_count = count;
    if (count != *first_count && index < MAX(count, *first_count))
        objc_enumerationMutation(collection);
    if (!make_enumerator)
        return yield_one(state, buffer, index < count ? [collection objectAtIndex:index] : nil);
    if (index == 0)
        *enumerator = count ? objc_retainAutorelease(SEND(id)(collection, make_enumerator)) : nil;
    return yield_one(state, buffer, [*enumerator nextObject]);
}

@implementation NSEnumerator

- (id)nextObject {
    raise_abstract(THIS_CALL);
}

- (NSArray *)allObjects {
    return array_from_elements(self, false);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return yield_one(state, buffer, [self nextObject]);
}

@end

@interface __NSBlockEnumerator : NSEnumerator
@end

@implementation __NSBlockEnumerator {
    id (^_next)(void);
}

NSEnumerator *enumerator_with_block(id (^next)(void)) {
    __NSBlockEnumerator *enumerator = [__NSBlockEnumerator new];
    enumerator->_next = [next copy];
    return returned(enumerator);
}

ENUMERATOR_METHODS(_next())

- (void)dealloc {
    [_next release];
    [super dealloc];
}

@end

@interface __NSFastEnumerationEnumerator : NSEnumerator
@end

enum { batch_size = 16 };

@implementation __NSFastEnumerationEnumerator {
    MutationWatch _watch; // owns the collection
    NSFastEnumerationState _state;
    NSUInteger _taken, _available;
    id _batch[batch_size];
}

NSEnumerator *enumerator_over(id<NSFastEnumeration> collection) {
    __NSFastEnumerationEnumerator *enumerator = [__NSFastEnumerationEnumerator new];
    enumerator->_watch.collection = objc_retain(collection);
    return returned(enumerator);
}

static __attribute__((noinline)) id next_slowly(__NSFastEnumerationEnumerator *self) {
    if (self->_taken == self->_available) {
        self->_taken = self->_available = 0;
        self->_available = [self->_watch.collection countByEnumeratingWithState:&self->_state
                                                                        objects:self->_batch
                                                                          count:batch_size];
        if (self->_available == 0) return nil;
        if (!self->_watch.counter) self->_watch.seen = *self->_state.mutationsPtr;
        self->_watch.counter = self->_state.mutationsPtr;
    }
    watch_check(&self->_watch);
    return self->_state.itemsPtr[self->_taken++];
}

ENUMERATOR_METHODS(LIKELY(_taken < _available && *_watch.counter == _watch.seen)
                       ? _state.itemsPtr[_taken++]
                       : next_slowly(self))

- (void)dealloc {
    [_watch.collection release];
    [super dealloc];
}

@end

id reverse_walk_next_slowly(ReverseWalk *walk) {
    if (walk->left == 0) return nil;
    NSArray *array = walk->watch.collection;
    ReverseWalk now = reverse_walk_begin(array);
    if (now.count >= walk->count || now.count < walk->left) watch_check(&walk->watch);
    now.left = MIN(now.left, walk->left);
    *walk = now;
    return walk->left > 0 ? [array objectAtIndex:--walk->left] : nil;
}

@interface __NSArrayReverseEnumerator : NSEnumerator
@end

@implementation __NSArrayReverseEnumerator {
    ReverseWalk _walk; // owns the array
}

NSEnumerator *enumerator_in_reverse(NSArray *array) {
    ReverseWalk walk = reverse_walk_begin(array);
    __NSArrayReverseEnumerator *enumerator = [__NSArrayReverseEnumerator new];
    enumerator->_walk = walk;
    objc_retain(array);
    return returned(enumerator);
}

ENUMERATOR_METHODS(reverse_walk_next(&_walk))

- (void)dealloc {
    [_walk.watch.collection release];
    [super dealloc];
}

@end

@interface __NSDictionaryObjectEnumerator : NSEnumerator
@end

@implementation __NSDictionaryObjectEnumerator {
    TableWalk _walk; // owns the dictionary
}

NSEnumerator *table_value_enumerator(const Table *table, id owner) {
    __NSDictionaryObjectEnumerator *enumerator = [__NSDictionaryObjectEnumerator new];
    enumerator->_walk = table_walk_begin(table, objc_retain(owner));
    return returned(enumerator);
}

// As with keys, changes count from the first use on.
static inline id next_value(TableWalk *walk) {
    if (walk->done == 0) *walk = table_walk_begin(walk->table, walk->watch.collection);
    const Entry *entry = table_walk_next(walk);
    return entry ? entry->value : nil;
}

ENUMERATOR_METHODS(next_value(&_walk))

- (void)dealloc {
    [_walk.watch.collection release];
    [super dealloc];
}

@end
