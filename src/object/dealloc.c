#include "object/dealloc.h"

#include "base/fatal.h"
#include "base/hooks.h"
#include "object/association.h"
#include "object/refcount.h"
#include "object/stack.h"
#include "object/weak.h"

#include <objc/objc-internal.h>

// For a class that has a destructor, its own or inherited.
FAST void object_cxxDestruct(id object, Class cls) {
    do {
        Method method = class_rw(cls)->cxx_destruct;
        if (likely(method)) {
            PROBE_CALL(cls);
            ((void (*)(id, SEL))method_imp(method))(object, selectors.cxx_destruct);
        }
        cls = class_super(cls);
    } while (likely(cls) && unlikely(class_flags(cls) & CLASS_DESTRUCTS));
}

static SLOW void drop_side_data(id object) {
    if (state_of(object) & STATE_HAS_ASSOCIATIONS) association_release_all(object);
    if (state_of(object) & STATE_WEAKLY_REFERENCED) weak_zero_references(object);
    uintptr_t state = state_peek(state_word_or_raw_isa(object), memory_order_relaxed);
    if (!(state & STATE_VALID) || state & STATE_HAS_SPILLED_COUNT) state_discard(object);
}

FAST bool has_side_data(uintptr_t state) {
    return unlikely((state & (STATE_VALID | STATE_SIDE_DATA)) != STATE_VALID);
}

// This comes after the destructors, which may add side data.
FAST void drop_any_side_data(id object) {
    if (has_side_data(state_peek(state_word_or_raw_isa(object), memory_order_relaxed)))
        drop_side_data(object);
}

void object_destruct_from(id object, Class cls) {
    if (cls && class_flags(cls) & CLASS_DESTRUCTS) object_cxxDestruct(object, cls);
    drop_any_side_data(object);
}

FAST void free_memory(id object) {
    if (unlikely(isa_load(object) == (uintptr_t)&freed_class))
        fatal(
            "the object at %p is being deallocated twice; run with OBJC_ZOMBIES=YES to learn more",
            (void *)object);
    PROBE(PROBE_FREE, object, 0, 0);
    if (unlikely(hooks.keep_corpse)) return hooks.keep_corpse(object);
    heap_free(object);
}

void object_free_memory(id object) { free_memory(object); }

static SLOW id finish_slowly(id object) {
    drop_any_side_data(object);
    free_memory(object);
    return opaque(nil);
}

static SLOW id relist(struct page *page) {
    heap_relist(page);
    return opaque(nil);
}

static SLOW id free_elsewhere(id object) {
    heap_free_elsewhere(object);
    return opaque(nil);
}

// What is left to do after the destructors. A freed object's isa is the tombstone, which is raw.
FAST id finish(id object) {
    if (PROBES || unlikely(!range_contains(object)) ||
        (MAY_BE_WATCHED && unlikely(hooks.keep_corpse)) ||
        has_side_data(state_peek(state_word_in_heap(object), memory_order_relaxed)) ||
        (!ABI_PACKS_ISA && unlikely(isa_class_of(object) == &freed_class)))
        return finish_slowly(object);
    struct page *page = page_of(object);
    if (unlikely(!heap_owns(page))) return free_elsewhere(object);
    return heap_put_on_own_page(page, object) ? relist(page) : opaque(nil);
}

static HOT SLOW id destruct_and_finish(id object, Class cls) {
    object_cxxDestruct(object, cls);
    return finish(object);
}

static SLOW id dispose_slowly(id object) {
    objc_destructInstance(object);
    free_memory(object);
    return opaque(nil);
}

// Only an object with a destructor needs a stack frame.
FAST id dispose(id object, Class cls, uint32_t flags) {
    if (EVERY_SEND_IS_MADE || unlikely(!(flags & CLASS_REALIZED))) return dispose_slowly(object);
    return unlikely(flags & CLASS_DESTRUCTS) ? destruct_and_finish(object, cls) : finish(object);
}

void *objc_destructInstance(id object) {
    PROBE_CALL(object);
    if (!has_isa(object)) return object;
    Class cls = isa_class_of(object);
    class_realized(cls);
    object_destruct_from(object, cls);
    return object;
}

ENTRY(id, object_dispose, (id object), (object)) {
    PROBE_CALL(object);
    if (!has_isa(object)) return nil;
    Class cls = isa_class_of(object);
    return dispose(object, cls, class_flags(cls));
}

HOT void _objc_rootDealloc(id object) {
    PROBE_CALL(object);
    if (!has_isa(object)) return;
    Class cls = isa_class_of(object);
    uint32_t flags = class_flags(cls);
    // Those who watch see objc4's calls: object_dispose only where there is more to do than free.
    if (!EVERY_SEND_IS_MADE)
        dispose(object, cls, flags);
    else if ((flags & (CLASS_REALIZED | CLASS_DESTRUCTS)) != CLASS_REALIZED ||
             has_side_data(state_peek(state_word_or_raw_isa(object), memory_order_relaxed)))
        object_dispose(object);
    else
        free_memory(object);
}

FAST void deallocate_here(id object) {
    Class cls = isa_class_of(object);
    uint32_t flags = class_flags(cls);
    if (ABI_HAS_ROOT_CLASS && likely(flags & CLASS_DEFAULT_DEALLOC))
        return (void)(likely(flags & CLASS_DESTRUCTS) ? destruct_and_finish(object, cls)
                                                      : finish(object));
    if (unlikely(flags & CLASS_INITIATES_DEALLOC))
        return send_void_message(object, selectors.initiateDealloc);
    send_void_message(object, selectors.dealloc);
}

static void deallocate_with_room(void *object) { deallocate_here(object); }

// One dealloc releases the next, so a long list would recurse off the end of the stack.
FAST void deallocate(id object) {
    if (unlikely(stack_may_be_low())) return stack_call_with_room(deallocate_with_room, object);
    deallocate_here(object);
}

SLOW void object_deallocate(id object) { deallocate(object); }

HOT SLOW void object_deallocate_as_owner(id object, uintptr_t ownership, uintptr_t state) {
    if (!owned_drop_last((struct owned){object, ownership, state, Nil}))
        return refcount_release_shared(object);
    deallocate(object);
}

// A destructor releases the objects that this one holds. Those were often made just before it, or
// just before the last that was released, and lie in the lines below.
HOT SLOW void object_destruct_as_owner(id object, uintptr_t ownership, uintptr_t state, Class cls) {
    if (unlikely(stack_may_be_low()) ||
        !owned_drop_last((struct owned){object, ownership, state, cls}))
        return refcount_release_shared(object);
    __builtin_prefetch((char *)object - 4 * CACHE_LINE);
    object_cxxDestruct(object, cls);
    if (!range_contains(object)) unreachable();
    finish(object);
}
