// The program's sends, which leave every miss to the library's, and its ways to the library's slow
// paths. See near/imports.h.
#include "near/imports.h"
#include "send.inc"

.macro  SEND name, receiver, low_byte, selector, return_for_nil
        FUNCTION \name\()_near, 6
        test    \receiver, \receiver
        jz      1f
        test    \receiver, near_refused_bits(%rip)
        jnz     2f
        CLASS_OF \receiver
        JUMP_TO_CACHED \selector, 3f
1:      \return_for_nil
3:      jmp     *\name@GOTPCREL(%rip)
        .p2align 6
2:      test    $ABI_TAG_MASK, \low_byte
        jz      3b
        cmpb    $0, near_is_connected(%rip)
        je      3b
        SEND_TO_TAGGED \receiver, \selector, 3b
        END     \name\()_near
.endm

        SEND    objc_msgSend, %rdi, %dil, %rsi, RETURN_ZERO
        SEND    objc_msgSend_stret, %rsi, %sil, %rdx, RETURN_STRUCTURE

#if ABI_SELECTOR_IS_KEY
        FUNCTION objc_msgSendSuper2_near, 6
        test    %rdi, near_refused_bits(%rip)
        jnz     1f
        CLASS_OF_SUPER %rdi, 1
        JUMP_TO_CACHED %rsi, 1f, %rdi
1:      jmp     *objc_msgSendSuper2@GOTPCREL(%rip)
        END     objc_msgSendSuper2_near
#endif

.macro  IMPORT name
        FUNCTION \name, 3
        jmp     *\name\()_target(%rip)
        END     \name
.endm

#define DEFINE(name) IMPORT name;
        NEAR_FUNCTIONS(DEFINE)
