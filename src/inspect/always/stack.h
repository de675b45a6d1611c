// Walks the calling thread's stack in a few nanoseconds a frame, without frame pointers.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A suspended call: where it will resume, and its stack pointer then. In a callee these are
// __builtin_return_address(0) and __builtin_dwarf_cfa().
struct stack_frame {
    uintptr_t pc, sp;
};

#define STACK_CALLER                                                                               \
    ((struct stack_frame){(uintptr_t)__builtin_return_address(0), (uintptr_t)__builtin_dwarf_cfa()})

// Moves a live frame of this thread to its caller. False at the end of the stack.
bool stack_step(struct stack_frame *frame);

// False for code in the runtime, in Foundation and in the C and C++ libraries.
bool stack_is_user_code(uintptr_t pc);

// The return addresses of the nearest `limit` frames of user code from `frame` outwards, or
// frame.pc alone if there are none. Unused entries are zeroed.
void stack_user_sites(struct stack_frame frame, uintptr_t *sites, size_t limit);
