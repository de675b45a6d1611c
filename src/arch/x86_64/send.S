// objc_msgSend and its kin on x86-64.
#include "send.inc"
#include "vectors.inc"

// The frame of a miss: eight vector arguments, then seven integer ones.
#define SAVED VECTOR_AREA_SIZE
#define FRAME (SAVED + 64)

// Asks C for the method of the class in r10, and jumps to it with the arguments as they were.
.macro  MISS name, receiver_slot, in_memory
        .type   \name, @function
\name:
        .cfi_startproc
        push    %rbp
        .cfi_def_cfa_offset 16
        .cfi_offset %rbp, -16
        mov     %rsp, %rbp
        .cfi_def_cfa_register %rbp
        sub     $FRAME, %rsp
        and     $-16, %rsp
        .set    .Lslot, SAVED
        .irp    register, rdi, rsi, rdx, rcx, r8, r9, rax
        mov     %\register, .Lslot(%rsp)
        .set    .Lslot, .Lslot + 8
        .endr
        SAVE_VECTORS 0, cpu_vectors
        mov     SAVED + 8 * \receiver_slot + 8(%rsp), %rsi
        lea     SAVED + 8 * \receiver_slot(%rsp), %rdi
        mov     %r10, %rdx
        mov     $\in_memory, %ecx
        lea     8(%rbp), %r8
        call    dispatch_miss
        mov     %rax, %r11
        RESTORE_VECTORS 0, cpu_vectors
        .set    .Lslot, SAVED
        .irp    register, rdi, rsi, rdx, rcx, r8, r9, rax
        mov     .Lslot(%rsp), %\register
        .set    .Lslot, .Lslot + 8
        .endr
        leave
        .cfi_def_cfa %rsp, 8
        .cfi_restore %rbp
        jmp     *%r11
        END     \name
.endm

        MISS    objc_msgSend_uncached, 0, 0
        MISS    objc_msgSend_stret_uncached, 1, 1

.macro  RETURN_X87_ZERO
        fldz
        RETURN_ZERO
.endm

.macro  RETURN_X87_ZEROS
        fldz
        RETURN_X87_ZERO
.endm

.macro  SEND name, receiver, low_byte, selector, uncached, return_for_nil
        FUNCTION \name, 6
        test    \receiver, \receiver
        jz      1f
        test    $ABI_TAG_MASK, \low_byte
        jnz     2f
        CLASS_OF \receiver
        JUMP_TO_CACHED \selector, 3f
3:      CLASS_OF \receiver
        jmp     \uncached
1:      \return_for_nil
        .p2align 6
2:      SEND_TO_TAGGED \receiver, \selector, 4f
4:      CLASS_OF_TAGGED \receiver
        jmp     \uncached
        END     \name
.endm

        SEND    objc_msgSend, %rdi, %dil, %rsi, objc_msgSend_uncached, RETURN_ZERO
        SEND    objc_msgSend_fpret, %rdi, %dil, %rsi, objc_msgSend_uncached, RETURN_X87_ZERO
        SEND    objc_msgSend_fp2ret, %rdi, %dil, %rsi, objc_msgSend_uncached, RETURN_X87_ZEROS
        SEND    objc_msgSend_stret, %rsi, %sil, %rdx, objc_msgSend_stret_uncached, RETURN_STRUCTURE

.macro  SEND_SUPER name, super, selector, uncached, above
        FUNCTION \name, 6
        CLASS_OF_SUPER \super, \above
        JUMP_TO_CACHED \selector, 1f, \super
1:      CLASS_OF_SUPER \super, \above
        mov     (\super), \super
        jmp     \uncached
        END     \name
.endm

        SEND_SUPER objc_msgSendSuper, %rdi, %rsi, objc_msgSend_uncached, 0
        SEND_SUPER objc_msgSendSuper2, %rdi, %rsi, objc_msgSend_uncached, 1
        SEND_SUPER objc_msgSendSuper_stret, %rsi, %rdx, objc_msgSend_stret_uncached, 0
        SEND_SUPER objc_msgSendSuper2_stret, %rsi, %rdx, objc_msgSend_stret_uncached, 1

.macro  INVOKE name, method
        FUNCTION \name
        mov     ABI_METHOD_IMP_OFFSET(\method), %r11
        mov     ABI_METHOD_NAME_OFFSET(\method), \method
        jmp     *%r11
        END     \name
.endm

        INVOKE  method_invoke, %rsi
        INVOKE  method_invoke_stret, %rdx

        FUNCTION _objc_msgForward
        jmp     *forward_handlers(%rip)
        END     _objc_msgForward

        FUNCTION _objc_msgForward_stret
        jmp     *forward_handlers + 8(%rip)
        END     _objc_msgForward_stret

#if ABI_SELECTOR_IS_KEY
// A message reference is {function, selector}, and is passed in place of the selector.
.macro  SEND_REFERENCE send, reference
        FUNCTION \send\()_fixup
        mov     8(\reference), \reference
        jmp     \send
        END     \send\()_fixup
.endm

        SEND_REFERENCE objc_msgSend, %rsi
        SEND_REFERENCE objc_msgSend_fpret, %rsi
        SEND_REFERENCE objc_msgSend_fp2ret, %rsi
        SEND_REFERENCE objc_msgSend_stret, %rdx
        SEND_REFERENCE objc_msgSendSuper2, %rsi
        SEND_REFERENCE objc_msgSendSuper2_stret, %rdx
#endif

        .hidden call_on_stack
        FUNCTION call_on_stack
        push    %rbp
        .cfi_def_cfa_offset 16
        .cfi_offset %rbp, -16
        mov     %rsp, %rbp
        .cfi_def_cfa_register %rbp
        mov     %rdx, %rsp
        call    *%rsi
        leave
        .cfi_def_cfa %rsp, 8
        ret
        END     call_on_stack

        .bss
        .globl  cpu_vectors
        .hidden cpu_vectors
        .type   cpu_vectors, @object
        .size   cpu_vectors, 1
cpu_vectors:
        .byte   0
