// Names of classes that can be forgotten again, unlike those in a name table. The price is a lock
// for each look-up: the selector lock, since the caller may or may not hold the class lock.
#pragma once

#include <objc/objc.h>
#include <stddef.h>

// Nil if there is none. Takes no lock while no name is bound.
Class passing_names_find(const char *name);

// The rest need the class lock.

const char *passing_name_make(const char *name);

// For a name that was made here. No other that reads the same is bound; Nil unbinds it.
void passing_name_bind(const char *name, Class cls);

// For one that is not bound.
void passing_name_free(const char *name);

size_t passing_names_count(void);

// Stores that many classes, and returns their end.
Class *passing_names_copy(Class *classes);
