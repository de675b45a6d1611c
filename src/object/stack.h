// Room for deep recursion. When a thread's stack is nearly used up, a call moves to a fresh piece
// of stack, so a chain of deallocs of any length runs in its usual order.
#pragma once

#include "base/entry.h"
#include "cpu.h"

#include <stdint.h>

// A call moves once less than this is left.
enum { STACK_MARGIN = 64 << 10 };

// The low end of the stack in use; 0 until the thread has looked.
PER_THREAD(uintptr_t) stack_floor;

// On a stack that the program made itself, which is far from the floor, this is false.
FAST bool stack_may_be_low(void) {
    return cpu_stack_pointer() - stack_floor < STACK_MARGIN || !stack_floor;
}

void stack_call_with_room(void (*function)(void *), void *argument);

void stack_start(void);
