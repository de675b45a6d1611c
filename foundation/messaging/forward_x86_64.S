// Entry points for forward.m and notifying.m. libffi's closure expects its data in r10.

// \receiver is the offset of the receiver among the saved registers.
.macro FORWARD_ENTRY name, choose, receiver, returns_in_memory
    .globl \name
    .hidden \name
    .type \name, @function
    .p2align 4
\name:
    .cfi_startproc
    endbr64
    sub $200, %rsp
    .cfi_adjust_cfa_offset 200
    mov %rdi, 0(%rsp)
    mov %rsi, 8(%rsp)
    mov %rdx, 16(%rsp)
    mov %rcx, 24(%rsp)
    mov %r8, 32(%rsp)
    mov %r9, 40(%rsp)
    mov %rax, 48(%rsp) // a variadic call's count of vector registers
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps %xmm\n, 64 + 16 * \n(%rsp)
.endr
    lea \receiver(%rsp), %rdi
    mov $\returns_in_memory, %esi
    call \choose
    mov %rax, %r11
    mov %rdx, %r10
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps 64 + 16 * \n(%rsp), %xmm\n
.endr
    mov 0(%rsp), %rdi
    mov 8(%rsp), %rsi
    mov 16(%rsp), %rdx
    mov 24(%rsp), %rcx
    mov 32(%rsp), %r8
    mov 40(%rsp), %r9
    mov 48(%rsp), %rax
    add $200, %rsp
    .cfi_adjust_cfa_offset -200
    jmp *%r11
    .cfi_endproc
    .size \name, . - \name
.endm

    .text
FORWARD_ENTRY forward_entry, forward_choose, 0, 0
FORWARD_ENTRY forward_entry_stret, forward_choose, 8, 1
FORWARD_ENTRY notifying_entry, notifying_choose, 0, 0

    .section .note.GNU-stack, "", @progbits
