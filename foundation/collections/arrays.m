// The concrete array classes. An element is released only once the array is consistent again,
// because its -dealloc may come back to the array. Vacated slots are cleared, for leak checkers.
#import "collections/array.h"

@interface __NSArray0 : NSArray
@end

@interface __NSPlaceholderArray : NSMutableArray
@end

DECLARE_CLASS(__NSArray0);
DECLARE_CLASS(__NSPlaceholderArray);

StaticObject array_placeholders[2] = {{CLASS(__NSPlaceholderArray)}, {CLASS(__NSPlaceholderArray)}};
static StaticObject empty_array = {CLASS(__NSArray0)};
NSArray *const __NSArray0__ = (NSArray *)&empty_array;

void raise_index(Call call, NSUInteger index, NSUInteger count) {
    if (count == 0)
        raise_in(call, NSRangeException, @"index %lu beyond bounds for empty array", index);
    raise_in(call, NSRangeException, @"index %lu beyond bounds [0 .. %lu]", index, count - 1);
}

static void copy_retained(id *to, Span span) {
    for (NSUInteger i = 0; i < span.count; i++) to[i] = retained(span.objects[i]);
}

static void release_all(const id *objects, NSUInteger count) {
    for (NSUInteger i = 0; i < count; i++) release(objects[i]);
}

__NSArrayI *array_create_unfilled(NSUInteger count) {
    __NSArrayI *array = object_create_with_items(CLASS(__NSArrayI), count, sizeof(id));
    array->_count = count;
    return array;
}

NSArray *array_create(Span first, Span second) {
    if (first.count + second.count == 0) return (id)&empty_array;
    __NSArrayI *array = array_create_unfilled(first.count + second.count);
    copy_retained(array->_objects, first);
    copy_retained(array->_objects + first.count, second);
    return array;
}

Span array_snapshot(NSArray *array) {
    NSUInteger count = array.count;
    if (count == 0) return (Span){(const id *)&empty_array, 0};
    __NSArrayI *copy = [array_create_unfilled(count) autorelease];
    for (NSUInteger i = 0; i < count; i++) copy->_objects[i] = [[array objectAtIndex:i] retain];
    return (Span){copy->_objects, count};
}

// Hands out all the remaining elements at once.
static inline NSUInteger enumerate_span(NSFastEnumerationState *state, id *objects,
                                        NSUInteger count, unsigned long *mutations) {
    NSUInteger done = state->state;
    state->mutationsPtr = mutations;
    if (done >= count) return 0;
    state->itemsPtr = objects + done;
    state->state = count;
    return count - done;
}

static inline id checked_element(Call call, const id *objects, NSUInteger count, NSUInteger index) {
    require_index(call, index, count);
    return objects[index];
}

// The methods that read the elements. Each class has its own, since programs swizzle them there.
// clang-format off
#define ARRAY_METHODS(mutations) \
    - (NSUInteger)count { return _count; } \
    - (id)objectAtIndex:(NSUInteger)index { \
        return checked_element(THIS_CALL, _objects, _count, index); \
    } \
    - (id)objectAtIndexedSubscript:(NSUInteger)index { \
        return checked_element(THIS_CALL, _objects, _count, index); \
    } \
    - (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id[])buffer \
                                        count:(NSUInteger)capacity { \
        return enumerate_span(state, _objects, _count, mutations); \
    }
// clang-format on

@implementation __NSArrayI

- (void)dealloc {
    release_all(_objects, _count);
    [super dealloc];
}

ARRAY_METHODS(&never_mutated)

- (id)copyWithZone:(NSZone *)zone {
    return objc_retain(self);
}

@end

@implementation __NSArrayM

// The first few elements live in the object itself.
enum { inline_slots = 10 };

static id *inline_storage(__NSArrayM *self) { return (id *)(&self->_mutations + 1); }

static id *heap_storage(__NSArrayM *self) {
    id *storage = self->_objects - self->_front;
    return storage == inline_storage(self) ? NULL : storage;
}

static void reset_to_inline(__NSArrayM *self) {
    self->_objects = inline_storage(self);
    self->_count = self->_front = 0;
    self->_capacity = inline_slots;
}

static inline void move_elements(id *to, id *from, NSUInteger count) {
    if (count == 0 || to == from) return;
    memmove(to, from, count * sizeof(id));
    uintptr_t target = (uintptr_t)to, source = (uintptr_t)from;
    NSUInteger vacated = MIN((MAX(target, source) - MIN(target, source)) / sizeof(id), count);
    memset(target > source ? from : from + count - vacated, 0, vacated * sizeof(id));
}

// Moves the elements into storage of `total` slots, `front` of them before the first element.
static void rearrange(__NSArrayM *self, NSUInteger total, NSUInteger front) {
    id *storage = self->_objects - self->_front, *elements = self->_objects;
    if (total != self->_front + self->_capacity) {
        id *heap = heap_storage(self);
        storage = memory_resize(heap, total, sizeof(id));
        if (heap) elements = storage + self->_front;
    }
    move_elements(storage + front, elements, self->_count);
    self->_objects = storage + front;
    self->_front = front;
    self->_capacity = total - front;
}

// Slides the elements if that frees at least a third of the storage, and otherwise grows it. Spare
// slots are shared between the ends once the front has been used, so that neither end can force a
// move at every step.
static __attribute__((noinline)) void make_room(__NSArrayM *self, NSUInteger extra, bool at_front) {
    NSUInteger total = self->_front + self->_capacity, needed = self->_count + extra;
    if (needed > total - total / 3) total = memory_grown(total, needed);
    NSUInteger spare = total - needed;
    rearrange(self, total, at_front ? extra + spare / 2 : MIN(self->_front, spare / 4));
}

static __NSArrayM *mutable_array_create(NSUInteger capacity) {
    __NSArrayM *array = objcore_allocWithExtraBytes(CLASS(__NSArrayM), inline_slots * sizeof(id));
    reset_to_inline(array);
    if (capacity > inline_slots) rearrange(array, capacity, 0);
    return array;
}

- (void)dealloc {
    release_all(_objects, _count);
    if (heap_storage(self)) free(heap_storage(self));
    [super dealloc];
}

ARRAY_METHODS(&_mutations)

// As on a Mac, errors and growth go through -insertObject:atIndex:.
- (void)addObject:(id)object {
    if (UNLIKELY(!object || _count == _capacity)) {
        [self insertObject:object atIndex:_count];
        return;
    }
    _objects[_count++] = object;
    _mutations++;
    retained(object);
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
    require_argument(THIS_CALL, object, "object");
    if (index != _count) require_index(THIS_CALL, index, _count);
    if (index < _count / 2) {
        if (_front == 0) make_room(self, 1, true);
        _objects--;
        _front--;
        _capacity++;
        memmove(_objects, _objects + 1, index * sizeof(id));
    } else {
        if (_count == _capacity) make_room(self, 1, false);
        memmove(_objects + index + 1, _objects + index, (_count - index) * sizeof(id));
    }
    _objects[index] = object;
    _count++;
    _mutations++;
    retained(object);
}

// Closes a gap from whichever side has fewer elements.
static inline void close_gap(__NSArrayM *self, NSRange gap) {
    NSUInteger after = self->_count - NSMaxRange(gap);
    id *objects = self->_objects;
    for (NSUInteger i = 0; i < gap.length; i++) objects[gap.location + i] = nil;
    if (gap.location < after) {
        move_elements(objects + gap.length, objects, gap.location);
        self->_objects += gap.length;
        self->_front += gap.length;
        self->_capacity -= gap.length;
    } else {
        move_elements(objects + gap.location, objects + NSMaxRange(gap), after);
    }
    self->_count -= gap.length;
    self->_mutations++;
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    require_index(THIS_CALL, index, _count);
    id removed = _objects[index];
    close_gap(self, NSMakeRange(index, 1));
    release(removed);
}

- (void)removeLastObject {
    if (_count == 0) return;
    _mutations++;
    release(handed_over(&_objects[--_count]));
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
    require_argument(THIS_CALL, object, "object");
    require_index(THIS_CALL, index, _count);
    id replaced = _objects[index];
    _objects[index] = retained(object);
    _mutations++;
    release(replaced);
}

- (void)exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second {
    require_index(THIS_CALL, MAX(first, second), _count);
    id object = _objects[first];
    _objects[first] = _objects[second];
    _objects[second] = object;
    _mutations++;
}

- (void)replaceObjectsInRange:(NSRange)range withObjectsFromArray:(NSArray *)other {
    Span added = array_span(other == self ? [[self copy] autorelease] : other);
    require_range(THIS_CALL, range, _count);
    if (added.count > range.length + (_capacity - _count))
        make_room(self, added.count - range.length, false);
    // This takes over the references of the removed elements, and drops them on the way out.
    SCOPED_OBJECT __NSArrayI *removed = range.length ? array_create_unfilled(range.length) : nil;
    if (removed) memcpy(removed->_objects, _objects + range.location, range.length * sizeof(id));
    if (added.count < range.length) {
        close_gap(self, NSMakeRange(range.location, range.length - added.count));
    } else {
        memmove(_objects + range.location + added.count, _objects + NSMaxRange(range),
                (_count - NSMaxRange(range)) * sizeof(id));
        _count += added.count - range.length;
        _mutations++;
    }
    copy_retained(_objects + range.location, added);
}

- (void)removeAllObjects {
    SCOPED_MEMORY id *storage = heap_storage(self);
    id few[inline_slots], *objects = storage ? _objects : few;
    move_elements(objects, _objects, _count);
    NSUInteger count = _count;
    reset_to_inline(self);
    _mutations++;
    release_all(objects, count);
}

@end

@implementation __NSArray0

IMMORTAL_METHODS

- (NSUInteger)count {
    return 0;
}

- (id)objectAtIndex:(NSUInteger)index {
    raise_index(THIS_CALL, index, 0);
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

@end

@implementation __NSPlaceholderArray

IMMORTAL_METHODS

- (instancetype)init {
    return self == (id)&array_placeholders[0] ? (id)&empty_array : (id)mutable_array_create(0);
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return (id)mutable_array_create(memory_hint(capacity));
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    require_objects(THIS_CALL, objects, count);
    Span span = {objects, count};
    if (self == (id)&array_placeholders[0]) return (id)array_create(span, (Span){});
    __NSArrayM *array = mutable_array_create(count);
    copy_retained(array->_objects, span);
    array->_count = count;
    return (id)array;
}

@end
