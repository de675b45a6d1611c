// Puts what the probes report into words, and decides which operation each step belongs to.
#pragma once

#include "base/probe.h"
#include "inspect/always/stack.h"

#include <objc/objc.h>

// False, with nothing done, unless `objcore trace` launched this program.
bool tracing_start(void);
void tracing_at_exit(void);

// Returns a token for tracing_leave, or 0.
uintptr_t tracing_enter(const char *function, const void *subject, struct stack_frame caller);
void tracing_leave(uintptr_t token);
void tracing_send(id receiver, Class cls, SEL selector, struct stack_frame caller);
void tracing_observe(enum probe_event event, const void *subject, uintptr_t a, uintptr_t b,
                     struct stack_frame here);
