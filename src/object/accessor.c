// An atomic property is guarded by the lock that its ivar's address picks.
#include "object/accessor.h"

#include "object/pool.h"

#include <objc/objc-abi.h>
#include <objc/objc-sync.h>

enum copying { RETAIN, COPY, MUTABLE_COPY };

static struct stripes property_stripes;

// An offset of 0 names the isa.
HOT id objc_getProperty(id self, SEL selector, ptrdiff_t offset, BOOL atomic) {
    (void)selector;
    if (unlikely(!offset)) return (id)object_getClass(self);
    id *ivar = (id *)((char *)self + offset);
    if (unlikely(!atomic)) return *ivar;
    struct stripe *stripe = stripe_lock(&property_stripes, ivar, LOCK_PROPERTY);
    return autorelease_for_caller(retain_and_unlock(*ivar, stripe, LOCK_PROPERTY),
                                  __builtin_return_address(0));
}

FAST void set_property(id self, id value, ptrdiff_t offset, bool atomic, enum copying copying) {
    if (unlikely(!offset)) return (void)object_setClass(self, (Class)value);
    id *ivar = (id *)((char *)self + offset);
    if (copying == RETAIN && __atomic_load_n(ivar, __ATOMIC_RELAXED) == value) return;
    SEL copier = copying == COPY ? selectors.copyWithZone : selectors.mutableCopyWithZone;
    value = copying == RETAIN ? retain(value) : send_message_with(value, copier, NULL);

    struct stripe *stripe = atomic ? stripe_lock(&property_stripes, ivar, LOCK_PROPERTY) : NULL;
    id old = *ivar;
    __atomic_store_n(ivar, value, __ATOMIC_RELAXED);
    if (atomic) stripe_unlock_unpinned(stripe, LOCK_PROPERTY, old);
    release(old);
}

void objc_setProperty(id self, SEL selector, ptrdiff_t offset, id value, BOOL atomic,
                      signed char copying) {
    (void)selector;
    set_property(self, value, offset, atomic, copying == MUTABLE_COPY ? MUTABLE_COPY : !!copying);
}

#define DEFINE_SETTER(name, atomic, copying)                                                       \
    HOT void name(id self, SEL selector, id value, ptrdiff_t offset) {                             \
        (void)selector;                                                                            \
        set_property(self, value, offset, atomic, copying);                                        \
    }

DEFINE_SETTER(objc_setProperty_atomic, true, RETAIN)
DEFINE_SETTER(objc_setProperty_nonatomic, false, RETAIN)
DEFINE_SETTER(objc_setProperty_atomic_copy, true, COPY)
DEFINE_SETTER(objc_setProperty_nonatomic_copy, false, COPY)

// The compiler does not say which of the two addresses is the ivar.
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL has_strong) {
    (void)has_strong;
    struct stripe *a = stripe_for(&property_stripes, to), *b = stripe_for(&property_stripes, from);
    if (atomic) stripe_lock_both(a, b, LOCK_PROPERTY);
    memmove(to, from, size);
    if (atomic) stripe_unlock_both(a, b, LOCK_PROPERTY);
}

static void exit_monitor(id *address) { objc_sync_exit(*address); }

// The helper is user code, which may throw or use other properties, so this takes monitors.
void objc_copyCppObjectAtomic(void *to, const void *from, void (*copy)(void *, const void *)) {
    CLEANUP(exit_monitor) id lower = to < from ? to : (void *)from;
    objc_sync_enter(lower);
    CLEANUP(exit_monitor) id higher = to < from ? (void *)from : to;
    objc_sync_enter(higher);
    copy(to, from);
}

void accessor_fork(enum fork_phase phase) { stripes_fork(&property_stripes, LOCK_PROPERTY, phase); }
