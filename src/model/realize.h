// Categories, which wait for their class to be realized. See class.h for realization itself.
#pragma once

#include "model/class.h"

// Attaches a compiled category now, or when its class is realized. The last one attached wins.
// Needs the class lock.
void category_attach(Class cls, const void *record);
