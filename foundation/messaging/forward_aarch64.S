// Entry points for forward.m and notifying.m. libffi's closure expects its data in x18.

.macro FORWARD_ENTRY name, choose
    .globl \name
    .hidden \name
    .type \name, %function
    .p2align 4
\name:
    .cfi_startproc
    hint #34 // bti c
    stp x29, x30, [sp, #-224]!
    .cfi_def_cfa_offset 224
    .cfi_offset x29, -224
    .cfi_offset x30, -216
    mov x29, sp
    stp x0, x1, [sp, #16]
    stp x2, x3, [sp, #32]
    stp x4, x5, [sp, #48]
    stp x6, x7, [sp, #64]
    str x8, [sp, #80]
    stp q0, q1, [sp, #96]
    stp q2, q3, [sp, #128]
    stp q4, q5, [sp, #160]
    stp q6, q7, [sp, #192]
    add x0, sp, #16
    mov w1, #0
    bl \choose
    mov x17, x0
    mov x18, x1
    ldp q0, q1, [sp, #96]
    ldp q2, q3, [sp, #128]
    ldp q4, q5, [sp, #160]
    ldp q6, q7, [sp, #192]
    ldp x0, x1, [sp, #16]
    ldp x2, x3, [sp, #32]
    ldp x4, x5, [sp, #48]
    ldp x6, x7, [sp, #64]
    ldr x8, [sp, #80]
    ldp x29, x30, [sp], #224
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    br x17
    .cfi_endproc
    .size \name, . - \name
.endm

    .text
FORWARD_ENTRY forward_entry, forward_choose
FORWARD_ENTRY notifying_entry, notifying_choose

// A struct result travels in x8, so one entry serves every message.
    .globl forward_entry_stret
    .hidden forward_entry_stret
    .set forward_entry_stret, forward_entry

    .section .note.GNU-stack, "", %progbits
