// Zombies: dead objects keep their memory, and report whatever is sent to them.
#pragma once

#include <objc/objc.h>

void zombies_start(void);

// For a realized class.
bool zombies_is_corpse_class(Class cls);
