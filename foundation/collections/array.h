// The concrete arrays, and access to any array's elements.
#pragma once

#import "collections/collection.h"

@interface __NSArrayI : NSArray {
  @package
    NSUInteger _count;
    id _objects[];
}
@end

// The elements are contiguous, with room at either end: both ends are cheap to change.
@interface __NSArrayM : NSMutableArray {
  @package
    id *_objects;
    NSUInteger _count;
    NSUInteger _capacity; // slots from _objects on
    NSUInteger _front;    // free slots before _objects
    unsigned long _mutations;
}
@end

DECLARE_CLASS(NSMutableArray);
DECLARE_CLASS(__NSArrayI);
DECLARE_CLASS(__NSArrayM);

typedef struct {
    const id *objects;
    NSUInteger count;
} Span;

static inline bool is_concrete_array(Class cls) {
    return cls == CLASS(__NSArrayI) || cls == CLASS(__NSArrayM);
}

// The elements of any array, read through its methods into an autoreleased copy.
Span array_snapshot(NSArray *array);

// Gives the elements of one of our own arrays; false for any other object. Whoever sends a message
// to an element, which might change the array, must not use the span afterwards.
static inline bool array_peek(NSArray *array, Span *span) {
    Class cls = stored_class(array);
    if (cls == CLASS(__NSArrayM))
        *span = (Span){((__NSArrayM *)array)->_objects, ((__NSArrayM *)array)->_count};
    else if (cls == CLASS(__NSArrayI))
        *span = (Span){((__NSArrayI *)array)->_objects, ((__NSArrayI *)array)->_count};
    else
        return false;
    return true;
}

// The same for any array (none for nil).
static inline Span array_span(NSArray *array) {
    Span span;
    return array_peek(array, &span) ? span : array_snapshot(array);
}

static inline MutationWatch watch_begin(NSArray *array) {
    bool counts = stored_class(array) == CLASS(__NSArrayM);
    const unsigned long *counter = counts ? &((__NSArrayM *)array)->_mutations : &never_mutated;
    return (MutationWatch){array, counter, *counter};
}

// A walk from the last element to the first. As on a Mac, the array may shrink meanwhile, so that
// the walker can remove what it has just been given.
typedef struct {
    MutationWatch watch;
    const id *objects; // good until the watch sees a change; NULL for a user's subclass
    NSUInteger left, count;
} ReverseWalk;

static inline ReverseWalk reverse_walk_begin(NSArray *array) {
    Span span = {};
    if (!array_peek(array, &span)) span.count = array.count;
    return (ReverseWalk){watch_begin(array), span.objects, span.count, span.count};
}

id reverse_walk_next_slowly(ReverseWalk *walk);

// The element at index `left`, or nil at the end.
static inline id reverse_walk_next(ReverseWalk *walk) {
    if (LIKELY(*walk->watch.counter == walk->watch.seen && walk->objects && walk->left > 0))
        return walk->objects[--walk->left];
    return reverse_walk_next_slowly(walk);
}

NSEnumerator *enumerator_in_reverse(NSArray *array);

// An immutable array of the two runs of objects, which must not be nil.
NSArray *array_create(Span first, Span second);

// The same with its slots empty, for the caller to fill with references that it owns.
__NSArrayI *array_create_unfilled(NSUInteger count);

RAISES void raise_index(Call call, NSUInteger index, NSUInteger count);

static inline void require_index(Call call, NSUInteger index, NSUInteger count) {
    if (UNLIKELY(index >= count)) raise_index(call, index, count);
}

// The objects that +[NSArray alloc] and +[NSMutableArray alloc] return.
extern StaticObject array_placeholders[2];
