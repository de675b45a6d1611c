// Questions that the reports ask about realized classes.
#pragma once

#include "model/class.h"

// These two take any class, and leave it unrealized if it is.
const char *classes_name(Class cls);
bool classes_is_meta(Class cls);

// Whether the class is in the program's own code; see stack_is_user_code.
bool classes_is_users(Class cls);
bool classes_is_kind_of(Class cls, const char *ancestor_name);
bool classes_is_collection(Class cls);

// Visits the ivars of a class, its superclasses' first. Takes no lock.
typedef void ivar_visitor(Class owner, Ivar ivar, size_t offset, void *context);
void classes_each_ivar(Class cls, ivar_visitor *visit, void *context);

// Lines of "OFFSET SIZE NAME", for the ivars that start below `limit`.
void classes_list_ivars(Class cls, size_t limit, char *text, size_t capacity);

// What ARC says of the word at `offset`, which lies in the ivar, or, without ARC, what the property
// that the ivar backs says.
enum ownership classes_ownership(Class owner, Ivar ivar, size_t offset);

// The class in the chain that defines the method, or Nil. Takes the class lock.
Class classes_definer(Class cls, const char *key);

// Why a group of model/overrides.h is custom in a class: `key` is a method of `owner`, or is null
// if `owner` is a root class that never had the shortcut, or whose method was once replaced.
struct culprit {
    Class owner;
    const char *key;
};

// Takes the class lock.
struct culprit classes_culprit(Class cls, unsigned group);

// Why instances have a raw isa, as a pattern that may end in {a}, for `*name`; null if they do not.
const char *classes_raw_isa_reason(Class cls, const char **name);
