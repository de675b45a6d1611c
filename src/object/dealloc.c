#include "object/dealloc.h"

#include "base/fatal.h"
#include "base/hooks.h"
#include "object/association.h"
#include "object/refcount.h"
#include "object/stack.h"
#include "object/weak.h"

#include <objc/objc-internal.h>

FAST void object_cxxDestruct(id object, Class cls) {
    for (; cls && class_flags(cls) & CLASS_DESTRUCTS; cls = class_super(cls)) {
        Method method = class_rw(cls)->cxx_destruct;
        if (!method) continue;
        PROBE_CALL(cls);
        ((void (*)(id, SEL))method_imp(method))(object, selectors.cxx_destruct);
    }
}

static SLOW void drop_side_data(id object) {
    if (state_of(object) & STATE_HAS_ASSOCIATIONS) association_release_all(object);
    if (state_of(object) & STATE_WEAKLY_REFERENCED) weak_zero_references(object);
    uintptr_t state = state_peek(state_word_or_raw_isa(object), memory_order_relaxed);
    if (!(state & STATE_VALID) || state & STATE_HAS_SPILLED_COUNT) state_discard(object);
}

// The state is read after the destructors, which may add side data.
FAST void destruct(id object, Class cls) {
    object_cxxDestruct(object, cls);
    uintptr_t state = state_peek(state_word_or_raw_isa(object), memory_order_relaxed);
    if (unlikely((state & (STATE_VALID | STATE_SIDE_DATA)) != STATE_VALID)) drop_side_data(object);
}

void object_destruct_from(id object, Class cls) { destruct(object, cls); }

FAST void free_memory(id object) {
    PROBE(PROBE_FREE, object, 0, 0);
    if (unlikely(hooks.keep_corpse)) return hooks.keep_corpse(object);
    heap_free(object);
}

void object_free_memory(id object) { free_memory(object); }

FAST void check_not_freed(id object) {
    if (unlikely(isa_load(object) == (uintptr_t)&freed_class))
        fatal(
            "the object at %p is being deallocated twice; run with OBJC_ZOMBIES=YES to learn more",
            (void *)object);
}

static HOT SLOW id dispose_in_full(id object) {
    Class cls = isa_class_of(object);
    if (!isa_is_packed(isa_load(object))) class_realized(cls);
    if (EVERY_SEND_IS_MADE)
        objc_destructInstance(object);
    else
        destruct(object, cls);
    check_not_freed(object);
    free_memory(object);
    return nil;
}

// Whether there is nothing to do but free it. A freed object's isa is the tombstone.
FAST bool is_bare(Class cls, uintptr_t state) {
    if ((state & (STATE_VALID | STATE_SIDE_DATA)) != STATE_VALID) return false;
    if (!ABI_PACKS_ISA && cls == &freed_class) return false;
    return (class_flags(cls) & (CLASS_REALIZED | CLASS_DESTRUCTS)) == CLASS_REALIZED;
}

// The usual end, with no stack frame. False if it has done nothing.
FAST bool try_free_as_owner(id object) {
    struct owned owned;
    if (EVERY_SEND_IS_MADE || !own(object, &owned) || unlikely(hooks.keep_corpse) ||
        !is_bare(owned.cls, owned.state))
        return false;
    heap_free_to_own_page(page_of(object), object);
    return true;
}

void *objc_destructInstance(id object) {
    PROBE_CALL(object);
    if (!has_isa(object)) return object;
    Class cls = isa_class_of(object);
    class_realized(cls);
    destruct(object, cls);
    return object;
}

ENTRY(id, object_dispose, (id object), (object)) {
    PROBE_CALL(object);
    return likely(try_free_as_owner(object)) || !has_isa(object) ? nil : dispose_in_full(object);
}

HOT void _objc_rootDealloc(id object) {
    PROBE_CALL(object);
    if (!has_isa(object)) return;
    uintptr_t state = state_peek(state_word_or_raw_isa(object), memory_order_relaxed);
    if (is_bare(isa_class_of(object), state))
        free_memory(object);
    else if (EVERY_SEND_IS_MADE)
        object_dispose(object);
    else
        dispose_in_full(object);
}

FAST void deallocate_here(id object) {
    uint32_t flags = class_flags(isa_class_of(object));
    if (flags & CLASS_DEFAULT_DEALLOC) return (void)dispose_in_full(object);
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
