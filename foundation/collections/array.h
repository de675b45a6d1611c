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

// The elements of an array (none for nil). Whoever sends a message to an element, which might
// change the array, must not use the span afterwards.
static inline Span array_span(NSArray *array) {
    Class cls = stored_class(array);
    if (cls == CLASS(__NSArrayI))
        return (Span){((__NSArrayI *)array)->_objects, ((__NSArrayI *)array)->_count};
    if (cls == CLASS(__NSArrayM))
        return (Span){((__NSArrayM *)array)->_objects, ((__NSArrayM *)array)->_count};
    return array_snapshot(array);
}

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
