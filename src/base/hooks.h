// The calls that lower layers make upward. Each is null until a higher layer sets it, at start.
#pragma once

#include "base/compiler.h"

#include <objc/objc.h>

struct hooks {
    // Takes the memory of a destroyed object instead of the heap. Set when zombies are on.
    void (*keep_corpse)(id object);
    // Sees each message that has no method, before any forwarding.
    void (*unrecognized)(id receiver, SEL selector);
};
INTERNAL struct hooks hooks;
