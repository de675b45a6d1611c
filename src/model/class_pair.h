// Classes built at run time.
#pragma once

#include "model/class.h"

// A class and its metaclass, not yet registered; Nil if the name is taken or the superclass is not
// registered. `storage`, if given, is zeroed memory that becomes the class. `flags` may hold
// CLASS_RAW_ISA and CLASS_HIDDEN.
Class class_pair_build(void *storage, Class superclass, const char *name, size_t extra_bytes,
                       uint32_t flags);

// Finishes the pair. A hidden class is not entered under its name.
void class_pair_register(Class cls);

// A registered class that shares the original's metaclass, and has copies of its methods.
Class class_pair_duplicate(Class original, const char *name, size_t extra_bytes);

// Any one subclass, or Nil.
Class class_pair_subclass(Class cls);

// For a pair that has no subclasses and was built without `storage`.
void class_pair_destroy(Class cls);
