// An object's side word leads to its associations, which its association lock guards. Values are
// retained, copied and released outside that lock.
#include "object/association.h"

#include "base/fatal.h"
#include "base/hooks.h"
#include "base/memory.h"
#include "object/pool.h"
#include "object/refcount.h"
#include "object/side.h"

#include <objc/objc-internal.h>
#include <stdlib.h>

// The bits of a policy.
enum { SETTER_RETAINS = 1, SETTER_COPIES = 2, GETTER_RETAINS = 0x100, GETTER_AUTORELEASES = 0x200 };

struct association {
    id value; // nil if there is none
    uintptr_t policy;
};

// Most objects that have any have one, so the first needs no table.
struct associations {
    const void *first_key;
    struct association first;
    struct address_map *others; // key to a struct association from malloc
};

static struct stripes association_stripes;

static struct associations *associations_of(struct stripe *stripe, id object) {
    return (struct associations *)side_read(side_find(stripe, object, SIDE_ASSOCIATIONS));
}

static struct association *find(struct associations *all, const void *key) {
    if (!all) return NULL;
    if (all->first.value && all->first_key == key) return &all->first;
    return (struct association *)address_map_get(all->others, key);
}

// Returns what it displaces.
static struct association put(struct associations *all, const void *key, struct association new) {
    struct association *place = find(all, key), old = place ? *place : (struct association){0};
    if (place && place != &all->first && !new.value) {
        free((void *)address_map_set(&all->others, key, 0));
    } else if (place) {
        *place = new;
    } else if (new.value && !all->first.value) {
        all->first_key = key;
        all->first = new;
    } else if (new.value) {
        address_map_set(&all->others, key, (uintptr_t)memory_copy(&new, sizeof new));
    }
    return old;
}

static void release_value(struct association association) {
    if (association.policy & SETTER_RETAINS) objc_release(association.value);
}

static void put_and_release(id object, const void *key, struct association new) {
    struct stripe *stripe = stripe_lock(&association_stripes, object, LOCK_ASSOCIATION);
    struct side_place place = side_find(stripe, object, SIDE_ASSOCIATIONS);
    struct associations *all = (struct associations *)side_read(place);
    struct association old = {0};
    if (all) {
        old = put(all, key, new);
    } else if (new.value) {
        all = memory_copy(&(struct associations){key, new, NULL}, sizeof *all);
        side_write(place, (uintptr_t)all);
    }
    if (all && !all->first.value && !all->others) {
        side_write(place, 0);
        free(all);
    }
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
    put_and_release(object, key, (struct association){value, policy});
}

FAST bool may_have_associations(id object) {
    return has_isa(object) ? state_of(object) & STATE_HAS_ASSOCIATIONS : object != nil;
}

id objc_getAssociatedObject(id object, const void *key) {
    if (!may_have_associations(object)) return nil;
    struct stripe *stripe = stripe_lock(&association_stripes, object, LOCK_ASSOCIATION);
    struct association *place = find(associations_of(stripe, object), key);
    struct association found = place ? *place : (struct association){0};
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

static void each_of(struct associations *all,
                    void (*visit)(const void *key, struct association, void *context),
                    void *context) {
    if (all->first.value) visit(all->first_key, all->first, context);
    for (struct address_map_cursor each = {0}; address_map_next(all->others, &each);)
        visit(each.key, *(struct association *)each.value, context);
}

struct removal {
    const void **keys;
    size_t count;
};

static bool is_system_object(struct association association) {
    return association.policy & _OBJC_ASSOCIATION_SYSTEM_OBJECT;
}

static void note_key(const void *key, struct association association, void *context) {
    struct removal *removal = context;
    if (is_system_object(association)) return;
    if (!(removal->count & (removal->count + 1)))
        removal->keys = memory_resize(removal->keys, 2 * (removal->count + 1) * sizeof key);
    removal->keys[removal->count++] = key;
}

void objc_removeAssociatedObjects(id object) {
    if (!may_have_associations(object)) return;
    struct removal removal = {0};
    struct stripe *stripe = stripe_lock(&association_stripes, object, LOCK_ASSOCIATION);
    struct associations *all = associations_of(stripe, object);
    if (all) each_of(all, note_key, &removal);
    lock_release(&stripe->lock, LOCK_ASSOCIATION);
    for (size_t i = 0; i < removal.count; i++)
        put_and_release(object, removal.keys[i], (struct association){0});
    free(removal.keys);
}

// Only this thread has a dying object, so a word in a page's array needs no lock.
static struct associations *detach_all(id object) {
    struct stripe *stripe = stripe_for(&association_stripes, object);
    struct side_place place = side_find(stripe, object, SIDE_ASSOCIATIONS);
    if (!place.word) lock_acquire(&stripe->lock, LOCK_ASSOCIATION);
    struct associations *all = (struct associations *)side_read(place);
    side_write(place, 0);
    if (!place.word) lock_release(&stripe->lock, LOCK_ASSOCIATION);
    return all;
}

static void release_if_due(const void *key, struct association association, void *system_objects) {
    (void)key;
    if (is_system_object(association) == *(bool *)system_objects) release_value(association);
}

// A value's dealloc may associate something new with the dying object, so this goes on until there
// is nothing left.
void association_release_all(id object) {
    for (struct associations *all; (all = detach_all(object)); free(all)) {
        if (!all->others) {
            release_value(all->first);
            continue;
        }
        each_of(all, release_if_due, &(bool){false});
        each_of(all, release_if_due, &(bool){true});
        for (struct address_map_cursor each = {0}; address_map_next(all->others, &each);)
            free((void *)each.value);
        free(all->others);
    }
}

struct visitor {
    void (*visit)(const void *key, id value, bool is_retained, void *context);
    void *context;
};

static void show(const void *key, struct association association, void *context) {
    struct visitor *visitor = context;
    visitor->visit(key, association.value, association.policy & SETTER_RETAINS, visitor->context);
}

void association_each(id object,
                      void (*visit)(const void *key, id value, bool is_retained, void *context),
                      void *context) {
    if (!may_have_associations(object)) return;
    struct stripe *stripe = stripe_lock(&association_stripes, object, LOCK_ASSOCIATION);
    struct associations *all = associations_of(stripe, object);
    if (all) each_of(all, show, &(struct visitor){visit, context});
    lock_release(&stripe->lock, LOCK_ASSOCIATION);
}

void association_fork(enum fork_phase phase) {
    stripes_fork(&association_stripes, LOCK_ASSOCIATION, phase);
}
