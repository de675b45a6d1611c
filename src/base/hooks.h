// The calls that lower layers make upward. Each is null until a higher layer sets it, at start.
#pragma once

#include "base/compiler.h"

#include <objc/objc.h>

struct objc_method;

struct hook_table {
    // Takes the memory of a destroyed object instead of the heap. Set when zombies are on.
    void (*keep_corpse)(id object);
    // Sees each message that has no method, before any forwarding.
    void (*unrecognized)(id receiver, SEL selector);
    // Vets a weak load of an object that keeps its own count but has no -retainWeakReference.
    id (*weak_load)(id object);
    // Sees each object that the heap had to put in calloc memory, and with a size of 0, each block
    // that it gives to free().
    void (*_Atomic system_memory)(void *memory, size_t size);

    // The GNUstep front end's. The first three run under the class lock.
    // The override groups that are custom in a class, in place of model/overrides.h's own rule.
    unsigned (*custom_groups)(Class cls);
    bool (*may_cache)(struct objc_method *method);
    void (*methods_changed)(void);
    // The code to run for a send that missed the cache and found this method.
    IMP (*code_for)(Class cls, SEL selector, struct objc_method *method);
    // All that a library's root class does in +alloc and +allocWithZone:.
    id (*library_alloc)(Class cls, size_t extra_bytes, void *zone);
    // For an object of a hidden class that has no association of its own with this key.
    id (*inherited_association)(id object, const void *key);
};
INTERNAL struct hook_table hooks;

// Where inspect/always sets its hooks: once the rest has started, and before any image loads.
void inspect_start(void);
