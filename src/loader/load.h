// +load, and the lock that serializes the loading of images.
#pragma once

#include "base/lock.h"

#include <objc/objc.h>

// Recursive, and it precedes every other lock. Taking it also waits, for up to two seconds, until
// no other thread is in a +load.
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
