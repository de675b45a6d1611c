// Zeroing weak references.
#pragma once

#include "base/lock.h"

#include <objc/objc.h>

// Sets every weak variable that refers to the object to nil.
void weak_zero_references(id object);

void weak_fork(enum fork_phase phase);
