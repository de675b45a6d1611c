// Which clang to run, and with what.
#pragma once

#include "support.h"

// $OBJC, split into words, or else the newest clang on PATH. Empty if there is none.
struct strings compiler_find(void);

// The same, but fails if there is none.
struct strings compiler_require(void);

// Where `objcore build-base` puts GNUstep Base.
const char *compiler_base_folder(void);
bool compiler_base_is_built(void);

// The whole command that does what clang does with `arguments`, but for objcore. One of them may
// be --gnustep.
struct strings compiler_command(const char *const *arguments);

// Whether clang takes the next argument as this option's value.
bool compiler_option_has_value(const char *option);
