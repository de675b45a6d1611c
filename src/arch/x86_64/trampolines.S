// Templates that imp_implementationWithBlock copies. Each turns a method's (self, _cmd, ...) into
// a block's (block, self, ...). They are data here, and never run in place.
#include "arch/trampoline.h"

#include <cet.h>

.macro TRAMPOLINE first, second
0:  endbr64
    mov     \first, \second
    mov     0b + TRAMPOLINE_DISTANCE(%rip), \first
    jmp     *TRAMPOLINE_INVOKE_OFFSET(\first)
    .org    0b + TRAMPOLINE_SIZE, 0xcc
.endm

    .section .rodata
    .globl  trampoline_templates
    .hidden trampoline_templates
trampoline_templates:
    TRAMPOLINE %rdi, %rsi
    TRAMPOLINE %rsi, %rdx // the result's address comes first, and stays
