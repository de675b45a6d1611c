// The program's sends, which leave every miss to the library's, and its ways to the library's slow
// paths. See near/imports.h.
#include "near/imports.h"
#include "send.inc"

// The hit path just fills a 64-byte line. For that, only half the receiver is compared with nil at
// first, and one word serves as the test for "tagged", for "not connected", and as the isa's mask.
.macro  SEND name, receiver, low_half, selector, return_for_nil
        FUNCTION \name\()_near, 6
        test    \low_half, \low_half
        jz      1f
#if ABI_PACKS_ISA
        mov     near_refused_bits(%rip), %r10
        test    %r10, \receiver
        jnz     2f
        not     %r10
        and     (\receiver), %r10
#else
        test    \receiver, near_refused_bits(%rip)
        jnz     2f
        CLASS_OF \receiver
#endif
        JUMP_TO_CACHED \selector, 3f
1:      test    \receiver, \receiver
        jnz     3f
        \return_for_nil
3:      jmp     *\name@GOTPCREL(%rip)
        .p2align 6
2:      test    $ABI_TAG_MASK, \low_half
        jz      3b
        cmpq    $0, near_threshold(%rip)
        jne     3b
        SEND_TO_TAGGED \receiver, \selector, 3b
        END     \name\()_near
.endm

        SEND    objc_msgSend, %rdi, %edi, %rsi, RETURN_ZERO
        SEND    objc_msgSend_stret, %rsi, %esi, %rdx, RETURN_STRUCTURE

#if ABI_SELECTOR_IS_KEY
        FUNCTION objc_msgSendSuper2_near, 6
        test    %rdi, near_refused_bits(%rip)
        jnz     1f
        CLASS_OF_SUPER %rdi, 1
        cmp     selectors + SELECTORS_INIT_OFFSET(%rip), %rsi
        je      3f
2:      JUMP_TO_CACHED %rsi, 1f, %rdi
1:      jmp     *objc_msgSendSuper2@GOTPCREL(%rip)
// NSObject's own -init only returns its receiver, and is far away.
3:      testl   $DEFAULT_INIT_FLAG, ABI_CLASS_FLAGS_OFFSET(%r10)
        jz      2b
        mov     (%rdi), %rax
        ret
        END     objc_msgSendSuper2_near
#endif

.macro  IMPORT name
        FUNCTION \name, 3
        jmp     *\name\()_target(%rip)
        END     \name
.endm

#define DEFINE(name) IMPORT name;
        NEAR_FUNCTIONS(DEFINE)
