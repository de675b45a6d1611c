// The report of `objcore leaks`, and the records that it needs while the program runs.
#pragma once

#include "base/probe.h"
#include "inspect/always/stack.h"

// False, with nothing done, unless the tool launched this program.
bool leaks_start(void);
void leaks_observe(enum probe_event event, const void *subject, uintptr_t a,
                   struct stack_frame here);

// For the same calls as probe_enter and probe_leave. The token is 0 if there is nothing to undo.
uintptr_t leaks_enter(const char *function, const void *subject);
void leaks_leave(uintptr_t token);

void leaks_at_exit(void);
