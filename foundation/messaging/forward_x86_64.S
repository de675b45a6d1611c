// Entry points for forward.m and notifying.m, and the bridges of passing.m. libffi's closure
// expects its data in r10.
#include "../../src/arch/x86_64/vectors.inc"

#define VECTORS 64 // an entry point keeps them after the integer registers
#define FRAME (VECTORS + VECTOR_AREA_SIZE + 8)

.macro FUNCTION name
    .globl \name
    .hidden \name
    .type \name, @function
    .p2align 4
\name:
    .cfi_startproc
    endbr64
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm

// \receiver is the offset of the receiver among the saved registers.
.macro FORWARD_ENTRY name, choose, receiver, returns_in_memory
    FUNCTION \name
    sub $FRAME, %rsp
    .cfi_adjust_cfa_offset FRAME
    mov %rdi, 0(%rsp)
    mov %rsi, 8(%rsp)
    mov %rdx, 16(%rsp)
    mov %rcx, 24(%rsp)
    mov %r8, 32(%rsp)
    mov %r9, 40(%rsp)
    mov %rax, 48(%rsp) // a variadic call's count of vector registers
    SAVE_VECTORS VECTORS, forward_vectors
    lea \receiver(%rsp), %rdi
    mov $\returns_in_memory, %esi
    call \choose
    mov %rax, %r11
    mov %rdx, %r10
    RESTORE_VECTORS VECTORS, forward_vectors
    mov 0(%rsp), %rdi
    mov 8(%rsp), %rsi
    mov 16(%rsp), %rdx
    mov 24(%rsp), %rcx
    mov 32(%rsp), %r8
    mov 40(%rsp), %r9
    mov 48(%rsp), %rax
    add $FRAME, %rsp
    .cfi_adjust_cfa_offset -FRAME
    jmp *%r11
    END \name
.endm

// Calls the code that r10 points to, with a copy of the arguments that are on the stack. On
// libffi's side, those end with 128 bytes that stand for the vector registers.
.macro BRIDGE name, inwards
    FUNCTION \name
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    push %r10
    sub $136, %rsp
    mov 8(%r10), %r11
    mov 24(%r11), %r11d // the cif's size of stack
    sub $128, %r11
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
.if \inwards
    movaps %xmm\n, 16 * \n(%rsp)
.else
    movhps 16 + 16 * \n + 8(%rbp, %r11), %xmm\n
.endif
.endr
1:  sub $8, %r11
    jb 2f
    push 16(%rbp, %r11)
    jmp 1b
2:  call *(%r10)
.if \inwards
    movlhps %xmm1, %xmm0 // harmless unless the result is a vector
.else
    mov -8(%rbp), %r10
    cmpb $0, 16(%r10) // returns_vector
    je 3f
    movhlps %xmm0, %xmm1
.endif
3:  leave
    .cfi_def_cfa %rsp, 8
    ret
    END \name
.endm

    .text
FORWARD_ENTRY forward_entry, forward_choose, 0, 0
FORWARD_ENTRY forward_entry_stret, forward_choose, 8, 1
FORWARD_ENTRY notifying_entry, notifying_choose, 0, 0
BRIDGE bridge_inwards, 1
BRIDGE bridge_outwards, 0

    .section .note.GNU-stack, "", @progbits
