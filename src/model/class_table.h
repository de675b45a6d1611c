// Classes by name, and the few whose address is not the one that was compiled in.
#pragma once

#include "model/class.h"

// Nil if there is none. Does not realize the class. Takes no lock, but see passing_names.h.
Class class_table_find(const char *name);

// The same, realized. It takes the class lock only to realize the class.
Class class_table_find_realized(const char *name);

// The rest need the class lock.

// Makes room for an image's classes.
void class_table_reserve(size_t count);

// Enters a compiled class. If two have one name, the first keeps it. Returns the class to use from
// now on: its future class, if one was promised.
Class class_table_add_compiled(Class cls);

// For a class that is built at run time: a copy of its name, which lasts until it is dropped.
const char *class_table_keep_name(const char *name);

// These take such a copy. A name is bound only if it finds no class.
void class_table_bind(const char *name, Class cls);
void class_table_drop_name(const char *name, Class cls);

// The class that an unrealized metaclass describes.
Class class_table_instance_of(Class meta);

// Each named class, with duplicates, in a null-terminated block from malloc.
Class *class_table_copy(size_t *count);

// The address that the class of this name will have.
Class class_table_promise(const char *name);

// Makes references to a compiled class mean another, or Nil.
void class_table_redirect(Class cls, Class replacement);
bool class_table_has_redirections(void);
Class class_table_follow(Class cls);
