// What the files of the GNUstep front end share.
#pragma once

#include "model/class.h"
#include "records.h"

// reader.c: gives the ivars of a class and its superclasses their offsets, once, and returns the
// instance size. Needs the class lock.
size_t reader_place_ivars(Class cls);

// shortcuts.c: the override groups (model/overrides.h) in which a class must be sent its messages.
unsigned shortcuts_custom_groups(Class cls);

// shortcuts.c: whether the class has its own +_TrivialAllocInit. Needs the class lock.
bool shortcuts_has_trivial_alloc_init(Class cls);

// lookup.c: installs the core's hooks for dispatch.
void lookup_start(void);

// hidden.c: what a clone inherits from its prototype for this key, or nil.
id hidden_inherited_association(id object, const void *key);

// base.c: mends what GNUstep Base assumes of libobjc2, and learns its defaults, if this image is
// Base.
void base_adapt(const struct objc_init *image);
