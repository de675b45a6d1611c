// Associated objects.
#pragma once

#include "base/lock.h"

#include <objc/objc.h>

// For an object that is being destroyed.
void association_release_all(id object);

// Visits the object's associations. `visit` runs under a lock, and must not call the runtime.
void association_each(id object,
                      void (*visit)(const void *key, id value, bool is_retained, void *context),
                      void *context);

void association_fork(enum fork_phase phase);
