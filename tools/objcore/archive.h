// Nothing refers to a category, or to a class that is only found by name, so a linker would leave
// them in their static archive. Archives that hold Objective-C are therefore linked whole.
#pragma once

#include "support.h"

// Adds `arguments` to `command`, asking for the whole of each such archive that they name.
void archive_add_link_arguments(struct strings *command, const struct strings *arguments,
                                bool is_static);
