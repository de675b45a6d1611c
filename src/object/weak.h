// Zeroing weak references.
#pragma once

#include "base/lock.h"

#include <objc/objc.h>

// Acquire and release: a lock-free reader goes on to read the object.
FAST id weak_read(id *location) { return __atomic_load_n(location, __ATOMIC_ACQUIRE); }
FAST void weak_write(id *location, id object) {
    __atomic_store_n(location, object, __ATOMIC_RELEASE);
}

// The object to which a registered variable refers, retained; or nil.
id weak_load_under_lock(id *location);

// Sets every weak variable that refers to the object to nil.
void weak_zero_references(id object);

void weak_fork(enum fork_phase phase);
