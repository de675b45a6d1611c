// Templates that imp_implementationWithBlock copies. Each turns a method's (self, _cmd, ...) into
// a block's (block, self, ...). They are data here, and never run in place.
#include "arch/trampoline.h"

    .section .rodata
    .balign 4
    .globl  trampoline_templates
    .hidden trampoline_templates
trampoline_templates:
    .rept   2 // a result's address has x8 to itself, so both kinds are alike
0:  hint    #34 // bti c
    mov     x1, x0
    ldr     x0, 0b + TRAMPOLINE_DISTANCE
    ldr     x17, [x0, #TRAMPOLINE_INVOKE_OFFSET]
    br      x17
    .org    0b + TRAMPOLINE_SIZE
    .endr

// There is no code here, so it suits BTI and PAC; an object that does not say so turns them off.
    .section .note.gnu.property, "a"
    .balign 8
    .long   4, 16, 5
    .asciz  "GNU"
    .long   0xc0000000, 4, 3, 0
