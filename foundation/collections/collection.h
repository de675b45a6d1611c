// What arrays, dictionaries and sets have in common.
#pragma once

#import "support/support.h"

DECLARE_CLASS(NSArray);
DECLARE_CLASS(NSDictionary);
DECLARE_CLASS(NSSet);

// NSArray, NSDictionary or NSSet if the object descends from one, else Nil. It sends no message.
Class collection_cluster(id object);

// Equality of two arrays, or of two dictionaries, nested to any depth.
bool collections_equal(id first, id second);

// A hash of the contents, to a fixed depth.
NSUInteger collection_hash(id collection);

NSString *collection_describe(id collection);

// Bounds the recursion that cannot be unrolled, which a collection that holds itself would make
// endless. Raises at the limit.
enum { nesting_limit = 1024 };
int nesting_enter(void);
void nesting_leave(const int *level);
#define GUARD_NESTING()                                                                            \
    __attribute__((unused, cleanup(nesting_leave))) int nesting_level = nesting_enter()

// Notices that a collection has changed since the watch began, as for-in does.
typedef struct {
    id collection;
    const unsigned long *counter;
    unsigned long seen;
} MutationWatch;

static inline void watch_check(MutationWatch *watch) {
    if (LIKELY(*watch->counter == watch->seen)) return;
    objc_enumerationMutation(watch->collection);
    watch->seen = *watch->counter;
}

// The mutation counter of everything that has none.
extern unsigned long never_mutated;

// For-in over a user's subclass, by its primitives: -objectAtIndex: if there is no selector, and
// otherwise the enumerator that it gives. A change of count is taken for a mutation.
NSUInteger enumerate_subclass(id collection, NSFastEnumerationState *state, id *buffer,
                              SEL make_enumerator);

// An enumerator over whatever for-in yields.
NSEnumerator *enumerator_over(id<NSFastEnumeration> collection);
// An enumerator whose -nextObject calls the block.
NSEnumerator *enumerator_with_block(id (^next)(void));

// An array of the arguments up to a nil.
NSArray *array_from_arguments(id first, va_list rest);

// Inside a variadic method whose last named parameter is the first object.
#define ARRAY_FROM_ARGUMENTS(first)                                                                \
    ({                                                                                             \
        va_list rest;                                                                              \
        va_start(rest, first);                                                                     \
        NSArray *collected = array_from_arguments(first, rest);                                    \
        va_end(rest);                                                                              \
        collected;                                                                                 \
    })

// Raises if any of the objects is nil.
void require_objects(Call call, const id *objects, NSUInteger count);

// -initWithObjects:count: for a subclass of NSMutableArray or NSMutableSet.
id initialize_by_adding(Call call, Class abstract, const id *objects, NSUInteger count);

// An array of what for-in yields, or of copies of that.
NSMutableArray *array_from_elements(id<NSFastEnumeration> collection, bool copies);

// -makeObjectsPerformSelector:withObject:.
void perform_on_elements(Call call, SEL selector, id argument);
