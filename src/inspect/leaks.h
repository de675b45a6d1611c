// The report of `objcore leaks`, and the records that it needs while the program runs.
#pragma once

#include "base/probe.h"
#include "inspect/always/stack.h"

// False, with nothing done, unless the tool launched this program.
bool leaks_start(void);
void leaks_observe(enum probe_event event, const void *subject, uintptr_t a,
                   struct stack_frame here);
void leaks_at_exit(void);
