// The GNUstep names for counting references and for synthesized accessors.
#include "base/probe.h"
#include "object/pool.h"
#include "object/refcount.h"
#include "object/weak.h"

#include <gnustep/objc/objc-arc.h>
#include <gnustep/objc/objc-gnustep-abi.h>
#include <objc/objc-internal.h>

HOT id objc_retain_fast_np(id object) { return _objc_rootRetain(object); }

HOT void objc_release_fast_np(id object) { _objc_rootRelease(object); }

HOT BOOL objc_release_fast_no_destroy_np(id object) { return _objc_rootReleaseWasZero(object); }

size_t object_getRetainCount_np(id object) { return has_isa(object) ? refcount_of(object) : 1; }

// A class that keeps a count of its own is taken at its word.
BOOL objc_delete_weak_refs(id object) {
    if (!has_isa(object)) return NO;
    uintptr_t state = state_of(object);
    if (state_count(state) && class_flags(isa_class_of(object)) & CLASS_DEFAULT_RR) return NO;
    if (state & STATE_WEAKLY_REFERENCED) weak_zero_references(object);
    return YES;
}

struct tally {
    id wanted; // nil for all
    unsigned long count;
};

static void count_entry(id object, void *context) {
    struct tally *tally = context;
    if (!tally->wanted || object == tally->wanted) tally->count++;
}

unsigned long objc_arc_autorelease_count_np(void) {
    struct tally tally = {nil, 0};
    pool_each(count_entry, &tally);
    return tally.count;
}

unsigned long objc_arc_autorelease_count_for_object_np(id object) {
    struct tally tally = {object, 0};
    if (object) pool_each(count_entry, &tally);
    return tally.count;
}

void objc_getPropertyStruct(void *to, void *ivar, ptrdiff_t size, BOOL atomic, BOOL strong) {
    objc_copyStruct(to, ivar, size, atomic, strong);
}

void objc_setPropertyStruct(void *ivar, void *from, ptrdiff_t size, BOOL atomic, BOOL strong) {
    objc_copyStruct(ivar, from, size, atomic, strong);
}

void objc_getCppObjectAtomic(void *to, const void *ivar, void (*copy)(void *, const void *)) {
    objc_copyCppObjectAtomic(to, ivar, copy);
}

void objc_setCppObjectAtomic(void *ivar, const void *from, void (*copy)(void *, const void *)) {
    objc_copyCppObjectAtomic(ivar, from, copy);
}
