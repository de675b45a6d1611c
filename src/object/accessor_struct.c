// Atomic properties whose values are not objects, and the locks of all atomic properties.
#include "object/accessor.h"

#include <objc/objc-abi.h>
#include <objc/objc-sync.h>
#include <string.h>

struct stripes property_stripes;

// The compiler does not say which of the two addresses is the ivar.
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic,
                     [[maybe_unused]] BOOL has_strong) {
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
