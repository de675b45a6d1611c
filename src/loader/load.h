// +load, and the lock that serializes the loading of images.
#pragma once

#include "base/lock.h"

#include <objc/objc.h>

// Recursive, and the one lock under which user code (+load) runs. It precedes every other.
void loader_lock(void);
bool loader_try_lock(void);
void loader_unlock(void);

// These need the loader lock. They queue a compiled class's +load, after its superclasses', or a
// compiled category's, after its class's. A class is queued once; what has no +load is skipped.
void load_schedule_class(Class cls);
void load_schedule_category(Class cls, const void *record);

// Runs what is queued, classes first, in an autorelease pool. Inside a +load it does nothing: the
// outer call runs the new ones when that returns.
void load_run_scheduled(void);

void loader_fork(enum fork_phase phase);
