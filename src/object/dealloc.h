// The end of an object.
#pragma once

#include <objc/objc.h>

// Runs the destructors of `cls` (which may be Nil) and its superclasses, releases associations,
// zeroes weak references and drops the side-table entry.
void object_destruct_from(id object, Class cls);

// Gives the memory back, or to the keeper of zombies.
void object_free_memory(id object);
