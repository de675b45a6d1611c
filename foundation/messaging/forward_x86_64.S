// Entry points for forward.m and notifying.m, and the bridges of passing.m. libffi's closure
// expects its data in r10.

#define LOWER 64           // where an entry point keeps xmm0 to xmm7
#define UPPER (LOWER + 128) // and the upper halves of ymm0 to ymm7
#define FRAME (UPPER + 136)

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

.macro SAVE_UPPER_HALVES
    cmpb $0, forward_saves_avx(%rip)
    je 1f
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    vextractf128 $1, %ymm\n, UPPER + 16 * \n(%rsp)
.endr
    vzeroupper
1:
.endm

// Zeros are not put back, since that would slow the SSE code that follows.
.macro RESTORE_UPPER_HALVES
    cmpb $0, forward_saves_avx(%rip)
    je 1f
    pxor %xmm8, %xmm8
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    por UPPER + 16 * \n(%rsp), %xmm8
.endr
    vzeroupper
    ptest %xmm8, %xmm8
    jz 1f
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    vinsertf128 $1, UPPER + 16 * \n(%rsp), %ymm\n, %ymm\n
.endr
1:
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
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps %xmm\n, LOWER + 16 * \n(%rsp)
.endr
    SAVE_UPPER_HALVES
    lea \receiver(%rsp), %rdi
    mov $\returns_in_memory, %esi
    call \choose
    mov %rax, %r11
    mov %rdx, %r10
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps LOWER + 16 * \n(%rsp), %xmm\n
.endr
    RESTORE_UPPER_HALVES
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
