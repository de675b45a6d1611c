// The calls that lower layers make upward. Each is null until a higher layer sets it, at start.
#pragma once

#include "base/compiler.h"

#include <objc/objc.h>

struct hooks {
    // Takes the memory of a destroyed object instead of the heap. Set when zombies are on.
    void (*keep_corpse)(id object);
    // Sees each message that has no method, before any forwarding.
    void (*unrecognized)(id receiver, SEL selector);
    // Vets a weak load of an object that keeps its own count but has no -retainWeakReference.
    id (*weak_load)(id object);
    // Sees each object that the heap had to put in calloc memory, and with a size of 0, each block
    // that it gives to free().
    void (*_Atomic system_memory)(void *memory, size_t size);
};
INTERNAL struct hooks hooks;

// Where inspect/always sets its hooks: once the rest has started, and before any image loads.
__attribute__((weak)) void inspect_start(void);
