// Whether this thread is inside Foundation's own one-time setting up. What that makes and then
// forgets is not reported as leaked: the program can do nothing about it.
#pragma once

#include "inspect/always/stack.h"

#include <objc/objc.h>

// For the same calls as probe_enter and probe_leave. The token is 0 if there is nothing to undo.
uintptr_t library_setup_enter(const char *function, const void *subject);
void library_setup_leave(uintptr_t token);

void library_setup_send(SEL selector, struct stack_frame caller);

bool library_setup_is_running(struct stack_frame here);
