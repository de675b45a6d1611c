// An object's side word leads to its associations, which its association lock guards. Values are
// retained, copied and released outside that lock.
#include "object/association.h"

#include "base/fatal.h"
#include "base/hooks.h"
#include "base/memory.h"
#include "object/association_list.h"
#include "object/pool.h"
#include "object/refcount.h"
#include "object/side.h"

#include <objc/objc-internal.h>
#include <stdlib.h>

// The bits of a policy.
enum { SETTER_RETAINS = 1, SETTER_COPIES = 2, GETTER_RETAINS = 0x100, GETTER_AUTORELEASES = 0x200 };

static struct stripes association_stripes;

static struct dense_list *associations_of(struct stripe *stripe, id object) {
    return (struct dense_list *)side_read(side_find(stripe, object, SIDE_ASSOCIATIONS));
}

FAST void release_value(struct association association) {
    if (association.policy & SETTER_RETAINS) objc_release(association.value);
}

FAST void put_and_release(id object, struct association new) {
    struct stripe *stripe = stripe_lock(&association_stripes, object, LOCK_ASSOCIATION);
    struct side_place place = side_find(stripe, object, SIDE_ASSOCIATIONS);
    struct dense_list *list = (struct dense_list *)side_read(place);
    struct association old = association_list_put(&list, new);
    side_write(place, (uintptr_t)list);
    stripe_unlock_unpinned(stripe, LOCK_ASSOCIATION, old.value);
    release_value(old);
}

void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy) {
    if (!object) {
        if (value) fatal("objc_setAssociatedObject: a value cannot be associated with nil");
        return;
    }
    if (policy & SETTER_COPIES)
        value = send_message(value, selectors.copy);
    else if (policy & SETTER_RETAINS)
        value = retain(value);
    if (value && has_isa(object) &&
        !(state_set_flag(object, STATE_HAS_ASSOCIATIONS) & STATE_HAS_ASSOCIATIONS))
        notify_if_self_counting(object, selectors.noteAssociatedObjects);
    PROBE(PROBE_ASSOCIATE, object, value, 0);
    put_and_release(object, (struct association){key, value, policy});
}

// Outside the heap a state may be in the side table, and searching the map costs no more than that.
// Relaxed: whoever added to the map did so before our caller could depend on it.
FAST bool may_have_associations(id object) {
    if (!has_isa(object)) return object != nil;
    if (likely(range_contains(object)) || isa_is_packed(isa_load(object)))
        return state_of(object) & STATE_HAS_ASSOCIATIONS;
    return __atomic_load_n(&stripe_for(&association_stripes, object)->map, __ATOMIC_RELAXED);
}

id objc_getAssociatedObject(id object, const void *key) {
    if (!may_have_associations(object)) return nil;
    struct stripe *stripe = stripe_lock(&association_stripes, object, LOCK_ASSOCIATION);
    struct association *place = association_list_find(associations_of(stripe, object), key);
    struct association found = place ? *place : (struct association){};
    if (!(found.policy & GETTER_RETAINS)) {
        lock_release(&stripe->lock, LOCK_ASSOCIATION);
        if (ABI_HIDES_CLASSES && !found.value && has_isa(object) &&
            class_flags(isa_class_of(object)) & CLASS_HIDDEN)
            return hooks.inherited_association(object, key);
        return found.value;
    }
    id value = retain_and_unlock(found.value, stripe, LOCK_ASSOCIATION);
    if (!(found.policy & GETTER_AUTORELEASES)) return value;
    return autorelease_for_caller(value, __builtin_return_address(0));
}

static bool is_system_object(struct association association) {
    return association.policy & _OBJC_ASSOCIATION_SYSTEM_OBJECT;
}

void objc_removeAssociatedObjects(id object) {
    if (!may_have_associations(object)) return;
    struct stripe *stripe = stripe_lock(&association_stripes, object, LOCK_ASSOCIATION);
    struct dense_list *list = associations_of(stripe, object);
    size_t count = list ? list->count : 0;
    struct association *copy =
        count ? memory_copy(associations_in(list), count * sizeof *copy) : NULL;
    lock_release(&stripe->lock, LOCK_ASSOCIATION);
    for (size_t i = 0; i < count; i++)
        if (!is_system_object(copy[i]))
            put_and_release(object, (struct association){.key = copy[i].key});
    free(copy);
}

// Only this thread has a dying object, so a word in a page's array needs no lock.
FAST struct dense_list *detach_all(struct stripe *stripe, struct side_place place) {
    if (!place.word) lock_acquire(&stripe->lock, LOCK_ASSOCIATION);
    struct dense_list *list = (struct dense_list *)side_read(place);
    side_write(place, 0);
    if (!place.word) lock_release(&stripe->lock, LOCK_ASSOCIATION);
    return list;
}

// Returns whether it left any.
FAST bool release_those(struct dense_list *list, bool system_objects) {
    bool left_any = false;
    for (const struct association *each = associations_in(list);
         each < associations_in(list) + list->count; each++) {
        if (is_system_object(*each) == system_objects)
            release_value(*each);
        else
            left_any = true;
    }
    return left_any;
}

// A value's dealloc may associate something new with the dying object, so this goes on until there
// is nothing left.
void association_release_all(id object) {
    struct stripe *stripe = stripe_for(&association_stripes, object);
    struct side_place place = side_find(stripe, object, SIDE_ASSOCIATIONS);
    for (struct dense_list *list; (list = detach_all(stripe, place)); dense_list_free(list))
        if (release_those(list, false)) release_those(list, true);
}

void association_each(id object,
                      void (*visit)(const void *key, id value, bool is_retained, void *context),
                      void *context) {
    if (!may_have_associations(object)) return;
    struct stripe *stripe = stripe_lock(&association_stripes, object, LOCK_ASSOCIATION);
    struct dense_list *list = associations_of(stripe, object);
    for (size_t i = 0; list && i < list->count; i++) {
        struct association each = associations_in(list)[i];
        visit(each.key, each.value, each.policy & SETTER_RETAINS, context);
    }
    lock_release(&stripe->lock, LOCK_ASSOCIATION);
}

void association_fork(enum fork_phase phase) {
    stripes_fork(&association_stripes, LOCK_ASSOCIATION, phase);
}
