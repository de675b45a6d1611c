// objc_msgSend and its kin on AArch64.
//
// A send uses x9 to x17; x0 to x8 and q0 to q7 may hold arguments. It reads the cache without a
// lock, as model/cache.h describes. Each load's address depends on the load before, which orders
// them, except for a bucket's key and method: there a stale method reads as 0, which is a miss. The
// IMP is loaded with acquire, so that its code sees what +initialize, or a swizzler, wrote before.
#include "abi.h"
#include "arch/send.h"
#include "isa_bits.h"

        .text

.macro  FUNCTION name, alignment=4
        .globl  \name
        .type   \name, %function
        .p2align \alignment
\name:
        .cfi_startproc
        hint    #34 // bti c
.endm

.macro  END name
        .cfi_endproc
        .size   \name, . - \name
.endm

.macro  LOAD_GLOBAL register, symbol
        adrp    \register, \symbol
        ldr     \register, [\register, :lo12:\symbol]
.endm

// Jumps to the method that the class in x15 has cached for x1, or else asks C.
.macro  JUMP_TO_CACHED
#ifndef OBJCORE_INSPECT
        ldr     x10, [x15, #ABI_CLASS_CACHE_OFFSET]
#if ABI_SELECTOR_IS_KEY
        mov     x9, x1
#else
        ldr     x9, [x1]
#endif
        mov     w11, #(CACHE_MULTIPLIER & 0xffff)
        movk    w11, #(CACHE_MULTIPLIER >> 16), lsl #16
        mul     x11, x9, x11
        ldr     w12, [x10, #CACHE_MASK_OFFSET]
        and     x11, x12, x11, lsr #CACHE_SHIFT
        add     x10, x10, x11
.Lcompare\@:
        ldr     x11, [x10, #CACHE_BUCKETS_OFFSET]
        cmp     x11, x9
        b.ne    .Lnext\@
        ldr     x17, [x10, #(CACHE_BUCKETS_OFFSET + BUCKET_METHOD_OFFSET)]
        cmp     x17, #BUCKET_NO_METHOD
        b.ls    objc_msgSend_uncached
        add     x17, x17, #ABI_METHOD_IMP_OFFSET
        ldar    x17, [x17]
        br      x17
.Lnext\@:
        add     x10, x10, #BUCKET_SIZE
        cbnz    x11, .Lcompare\@
#endif
        b       objc_msgSend_uncached
.endm

        FUNCTION objc_msgSend, 6
        cbz     x0, 1f
        tst     x0, #ABI_TAG_MASK
        b.ne    2f
        ldr     x15, [x0]
#if ABI_PACKS_ISA
        and     x15, x15, #ISA_MASK
#endif
3:      JUMP_TO_CACHED
1:      mov     x1, #0
        .irp    n, 0, 1, 2, 3
        movi    v\n\().2d, #0
        .endr
        ret
2:      and     x9, x0, #ABI_TAG_INDEX_MASK
        LOAD_GLOBAL x10, tagged_classes
        LOAD_GLOBAL x11, tagged_extended_index
        cmp     x9, x11
        b.ne    4f
        ubfx    x9, x0, #4, #8
        LOAD_GLOBAL x10, tagged_extended_classes
4:      ldr     x15, [x10, x9, lsl #3]
        cbnz    x15, 3b
        b       objc_msgSend_uncached
        END     objc_msgSend

#if ABI_NAMES_EVERY_SEND
// One send serves every kind of result on this target, yet clang still uses these names.
        .irp    name, objc_msgSend_stret, objc_msgSend_fpret
        FUNCTION \name
        b       objc_msgSend
        END     \name
        .endr
#endif

        FUNCTION objc_msgSendSuper, 6
        ldp     x0, x15, [x0]
        JUMP_TO_CACHED
        END     objc_msgSendSuper

        FUNCTION objc_msgSendSuper2, 6
        ldp     x0, x15, [x0]
        ldr     x15, [x15, #ABI_CLASS_SUPERCLASS_OFFSET]
        JUMP_TO_CACHED
        END     objc_msgSendSuper2

.macro  ENTER_FRAME
        hint    #25 // paciasp
        .cfi_negate_ra_state
        stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        .cfi_def_cfa x29, 16
        .cfi_offset x29, -16
        .cfi_offset x30, -8
.endm

.macro  LEAVE_FRAME
        mov     sp, x29
        ldp     x29, x30, [sp], #16
        .cfi_def_cfa sp, 0
        .cfi_restore x29
        .cfi_restore x30
        hint    #29 // autiasp
        .cfi_negate_ra_state
.endm

.macro  EACH_ARGUMENT pair, single
        \pair   x0, x1, [sp]
        \pair   x2, x3, [sp, #16]
        \pair   x4, x5, [sp, #32]
        \pair   x6, x7, [sp, #48]
        \single x8, [sp, #64]
        \pair   q0, q1, [sp, #80]
        \pair   q2, q3, [sp, #112]
        \pair   q4, q5, [sp, #144]
        \pair   q6, q7, [sp, #176]
.endm

// Asks C for the method of the class in x15, and jumps to it with the arguments as they were.
        .type   objc_msgSend_uncached, %function
objc_msgSend_uncached:
        .cfi_startproc
        ENTER_FRAME
        sub     sp, sp, #208
        EACH_ARGUMENT stp, str
        mov     x0, sp
        mov     x2, x15
        mov     w3, #0
        add     x4, x29, #8
        bl      dispatch_miss
        mov     x17, x0
        EACH_ARGUMENT ldp, ldr
        LEAVE_FRAME
        br      x17
        END     objc_msgSend_uncached

        FUNCTION method_invoke
        add     x17, x1, #ABI_METHOD_IMP_OFFSET
        ldar    x17, [x17] // as in a send
        ldr     x1, [x1, #ABI_METHOD_NAME_OFFSET]
        br      x17
        END     method_invoke

        FUNCTION _objc_msgForward
        adrp    x17, forward_handlers
        add     x17, x17, :lo12:forward_handlers
        ldar    x17, [x17]
        br      x17
        END     _objc_msgForward

        .hidden call_on_stack
        FUNCTION call_on_stack
        ENTER_FRAME
        mov     sp, x2
        blr     x1
        LEAVE_FRAME
        ret
        END     call_on_stack

// Declares branch target identification and signed returns, or the library would lose both.
        .section .note.gnu.property, "a"
        .p2align 3
        .long   4, 16, 5
        .asciz  "GNU"
        .long   0xc0000000, 4, 3, 0

        .section .note.GNU-stack, "", %progbits
