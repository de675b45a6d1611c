// +initialize: sent once to each class, superclass first, before any other message.
#pragma once

#include "model/class.h"

// Returns once the class is initialized, or at once if this thread is initializing it. `cls` may be
// a metaclass, or unrealized. No lock may be held.
void class_initialize_slowly(Class cls);

FAST void class_initialize(Class cls) {
    if (unlikely(!(class_flags(cls) & CLASS_INITIALIZED))) class_initialize_slowly(cls);
}

// Has `observe` called before each +initialize from now on, and at once for those already begun.
void initialize_add_observer(void (*observe)(void *context, Class cls), void *context);

// Under the class lock.
void initialize_fork_child(void);
