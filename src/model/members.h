// A class's methods, properties and protocols: adding them, and finding a method.
//
// All of these need the class lock.
#pragma once

#include "model/class.h"

// Puts compiled members in front of those that the record has.
void members_add_compiled(struct class_rw *rw, const struct members *members);

// The same for a realized class, whose caches and flags then follow.
void members_attach(Class cls, const struct members *members);

// Adds a method to a realized class, in front of any other with that name.
void members_add_method(Class cls, SEL name, IMP imp, const char *types);

// The method in this class or its categories, or null.
Method members_own_method(struct class_rw *rw, const char *key);

// The method in this realized class or a superclass, or null.
Method members_find_method(Class cls, const char *key);

// Returns the old code.
IMP members_set_imp(Method method, IMP imp);

// This one needs no lock. Acquire: the code may be a trampoline that was just made.
FAST IMP method_imp(Method method) {
    return atomic_load_explicit(&method->imp, memory_order_acquire);
}
