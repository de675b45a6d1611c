// Keeping the eight vector arguments across a call into C, in VECTOR_AREA_SIZE bytes of stack.
//
// They are kept at the width that is in use: restoring upper parts that are zero would slow the SSE
// code that follows.
#include "vectors.h"

#define KEPT_WIDTH (8 * 64)
#define UPPER_512_IN_USE 0x40 // in what xgetbv gives for 1

.macro  STORE_VECTORS move, register, area, width
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7
        \move   %\register\n, \area + 64 * \n(%rsp)
        .endr
        movb    $\width, \area + KEPT_WIDTH(%rsp)
.endm

.macro  LOAD_VECTORS move, register, area
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7
        \move   \area + 64 * \n(%rsp), %\register\n
        .endr
.endm

// Leaves in register 8 the union of the bits of the eight.
.macro  MERGE_VECTORS or, register
        \or     %\register\()0, %\register\()1, %\register\()8
        .irp    n, 2, 3, 4, 5, 6, 7
        \or     %\register\n, %\register\()8, %\register\()8
        .endr
.endm

// `kind` is a variable that holds vectors_of_processor(). This changes rax, rcx and rdx.
.macro  SAVE_VECTORS area, kind
        STORE_VECTORS movups, xmm, \area, VECTORS_128
        movzbl  \kind(%rip), %eax
        cmp     $VECTORS_512, %eax
        je      .Ltest_512\@
        cmp     $VECTORS_256, %eax
        jb      .Lsaved\@
        je      .Ltest_256\@
        mov     $1, %ecx
        xgetbv
        test    $UPPER_512_IN_USE, %al
        jnz     .Ltest_512\@
.Ltest_256\@:
        MERGE_VECTORS vorps, ymm
        vextractf128 $1, %ymm8, %xmm8
        vptest  %xmm8, %xmm8
        jz      .Lclear\@
.Lsave_256\@:
        STORE_VECTORS vmovups, ymm, \area, VECTORS_256
        jmp     .Lclear\@
.Lwide\@:
        test    $0xf0, %al
        jz      .Lsave_256\@
        STORE_VECTORS vmovups, zmm, \area, VECTORS_512
        jmp     .Lclear\@
.Ltest_512\@:
        MERGE_VECTORS vporq, zmm
        vptestmq %zmm8, %zmm8, %k1
        kmovw   %k1, %eax // a bit for each 64 that are not all zero
        test    $0xfc, %al
        jnz     .Lwide\@
.Lclear\@:
        vzeroupper
.Lsaved\@:
.endm

.macro  RESTORE_VECTORS area, kind
        cmpb    $VECTORS_256, \area + KEPT_WIDTH(%rsp)
        jb      .Lload_128\@
        je      .Lload_256\@
        LOAD_VECTORS vmovups, zmm, \area
        jmp     .Lrestored\@
.Lload_256\@:
        LOAD_VECTORS vmovups, ymm, \area
        jmp     .Lrestored\@
.Lload_128\@:
        cmpb    $VECTORS_128, \kind(%rip)
        je      .Lis_clear\@
        vzeroupper // the call may have left upper parts that were zero otherwise
.Lis_clear\@:
        LOAD_VECTORS movups, xmm, \area
.Lrestored\@:
.endm
