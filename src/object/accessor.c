// The accessors of properties whose values are objects.
#include "object/accessor.h"

#include "object/pool.h"

#include <objc/objc-abi.h>

enum copying { RETAIN, COPY, MUTABLE_COPY };

// An offset of 0 names the isa.
ENTRY(id, objc_getProperty, (id self, SEL selector, ptrdiff_t offset, BOOL atomic),
      (self, selector, offset, atomic)) {
    (void)selector;
    if (unlikely(!offset)) return (id)object_getClass(self);
    id *ivar = (id *)((char *)self + offset);
    if (unlikely(!atomic)) return *ivar;
    struct stripe *stripe = stripe_lock(&property_stripes, ivar, LOCK_PROPERTY);
    id value = *ivar;
    // What a successful retain by the owner has shown need not be asked again.
    if (!PROBES && pool_is_ready() && likely(refcount_try_retain_as_owner(value))) {
        lock_release(&stripe->lock, LOCK_PROPERTY);
        return pool_park(value, __builtin_return_address(0));
    }
    return autorelease_for_caller(retain_and_unlock(value, stripe, LOCK_PROPERTY),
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

void objc_setProperty(id self, [[maybe_unused]] SEL selector, ptrdiff_t offset, id value,
                      BOOL atomic, signed char copying) {
    set_property(self, value, offset, atomic, copying == MUTABLE_COPY ? MUTABLE_COPY : !!copying);
}

#define DEFINE_SETTER(name, atomic, copying)                                                       \
    ENTRY(void, name, (id self, SEL selector, id value, ptrdiff_t offset),                         \
          (self, selector, value, offset)) {                                                       \
        (void)selector;                                                                            \
        set_property(self, value, offset, atomic, copying);                                        \
    }

DEFINE_SETTER(objc_setProperty_atomic, true, RETAIN)
DEFINE_SETTER(objc_setProperty_nonatomic, false, RETAIN)
DEFINE_SETTER(objc_setProperty_atomic_copy, true, COPY)
DEFINE_SETTER(objc_setProperty_nonatomic_copy, false, COPY)
