// Enumerators, and helpers that need no more of a collection than for-in.
#import "collections/array.h"

unsigned long never_mutated;

MutationWatch watch_begin(NSArray *array) {
    bool counts = stored_class(array) == CLASS(__NSArrayM);
    const unsigned long *counter = counts ? &((__NSArrayM *)array)->_mutations : &never_mutated;
    return (MutationWatch){array, counter, *counter};
}

static NSUInteger yield_one(NSFastEnumerationState *state, id *buffer, id object) {
    buffer[0] = object;
    state->itemsPtr = buffer;
    state->mutationsPtr = &never_mutated;
    return object != nil;
}

// The enumerator is autoreleased before the loop's body first runs, so it outlives the loop.
NSUInteger enumerate_subclass(id collection, NSFastEnumerationState *state, id *buffer,
                              NSEnumerator *(NS_NOESCAPE ^ make_enumerator)(void)) {
    unsigned long *first_count = &state->extra[0];
    NSEnumerator **enumerator = (NSEnumerator **)&state->extra[1];
    NSUInteger count = [collection count];
    if (state->state == 0) {
        *first_count = count;
        *enumerator = count ? objc_retainAutorelease(make_enumerator()) : nil;
    }
    if (count != *first_count && (state->state < *first_count || state->state < count))
        objc_enumerationMutation(collection);
    state->state++;
    return yield_one(state, buffer, [*enumerator nextObject]);
}

@implementation NSEnumerator

- (id)nextObject {
    raise_abstract(THIS_CALL);
}

- (NSArray *)allObjects {
    return array_from_elements(self, false);
}

// One at a time, so that a loop which breaks has consumed no more than it saw.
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

- (id)nextObject {
    return _next();
}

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

- (id)nextObject {
    if (_taken == _available) {
        _taken = _available = 0;
        _available = [_watch.collection countByEnumeratingWithState:&_state
                                                            objects:_batch
                                                              count:batch_size];
        if (_available == 0) return nil;
        if (!_watch.counter) _watch.seen = *_state.mutationsPtr;
        _watch.counter = _state.mutationsPtr;
    }
    watch_check(&_watch);
    return _state.itemsPtr[_taken++];
}

- (void)dealloc {
    [_watch.collection release];
    [super dealloc];
}

@end

NSArray *array_from_arguments(id first, va_list rest) {
    NSMutableArray *array = [NSMutableArray array];
    for (id object = first; object; object = va_arg(rest, id)) [array addObject:object];
    return array;
}

NSMutableArray *array_from_elements(id<NSFastEnumeration> collection, bool copies) {
    NSMutableArray *array = [NSMutableArray array];
    for (id object in collection) {
        SCOPED_OBJECT id copy = copies ? [object copyWithZone:NULL] : nil;
        [array addObject:copies ? copy : object];
    }
    return array;
}

void perform_on_elements(id<NSFastEnumeration> collection, SEL selector, id argument) {
    for (id object in collection) SEND(void, id)(object, selector, argument);
}

void require_objects(Call call, const id *objects, NSUInteger count) {
    if (count) require_argument(call, objects, "the list of objects");
    for (NSUInteger i = 0; i < count; i++)
        if (UNLIKELY(!objects[i]))
            raise_in(call, NSInvalidArgumentException,
                     @"attempt to insert nil object from objects[%lu]", i);
}
