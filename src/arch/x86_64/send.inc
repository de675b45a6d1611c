// The pieces of a send on x86-64.
//
// A send may change only r10 and r11: every other register may hold an argument. It reads the cache
// without a lock, as model/cache.h describes; loads are ordered on this target.
#include "abi.h"
#include "arch/send.h"
#include "isa_bits.h"

#include <cet.h>

        .section .note.GNU-stack, "", @progbits

// In memory, since as an immediate it would push a send's hit path over one 64-byte line.
        .section .rodata
        .p2align 3
.Lisa_mask:
        .quad   ISA_MASK

        .text

.macro  FUNCTION name, alignment=4, binding=.globl
        \binding \name
#ifdef OBJCORE_NEAR
        .hidden \name
#endif
        .type   \name, @function
        .p2align \alignment
\name:
        .cfi_startproc
        _CET_ENDBR
.endm

.macro  END name
        .cfi_endproc
        .size   \name, . - \name
.endm

// r10 = the class of an object that is neither nil nor tagged.
.macro  CLASS_OF object
        mov     (\object), %r10
#if ABI_PACKS_ISA
        and     .Lisa_mask(%rip), %r10
#endif
.endm

// r10 = the class at which a super send starts.
.macro  CLASS_OF_SUPER super, above
        mov     8(\super), %r10
.if \above
        mov     ABI_CLASS_SUPERCLASS_OFFSET(%r10), %r10
.endif
.endm

// r10 = the class of a tagged pointer, or 0.
.macro  CLASS_OF_TAGGED object
        mov     \object, %r11
        and     $ABI_TAG_INDEX_MASK, %r11d
        mov     tagged_classes(%rip), %r10
        cmp     tagged_extended_index(%rip), %r11
        jne     .Lindexed\@
        mov     \object, %r11
        shr     $4, %r11d
        movzbl  %r11b, %r11d
        mov     tagged_extended_classes(%rip), %r10
.Lindexed\@:
        mov     (%r10, %r11, 8), %r10
.endm

// Jumps to the method that the class in r10 has cached, or else to `miss`. With `super`, it first
// replaces that register by the receiver to which it points.
.macro  JUMP_TO_CACHED selector, miss, super
#ifndef OBJCORE_INSPECT
#if ABI_SELECTOR_IS_KEY
        imul    $CACHE_MULTIPLIER, \selector, %r11
#else
        imul    $CACHE_MULTIPLIER, (\selector), %r11
#endif
        shr     $CACHE_SHIFT, %r11
        and     ABI_CLASS_CACHE_MASK_OFFSET(%r10), %r11d
        add     ABI_CLASS_CACHE_OFFSET(%r10), %r11
#if ABI_SELECTOR_IS_KEY
.Lcompare\@:
        cmp     CACHE_BUCKETS_OFFSET(%r11), \selector
#else
        mov     (\selector), %r10
.Lcompare\@:
        cmp     CACHE_BUCKETS_OFFSET(%r11), %r10
#endif
        jne     .Lnext\@
        mov     CACHE_BUCKETS_OFFSET + BUCKET_METHOD_OFFSET(%r11), %r11
        dec     %r11 // a byte shorter than comparing with BUCKET_NO_METHOD
        jle     \miss
.ifnb \super
        mov     (\super), \super
.endif
        jmp     *ABI_METHOD_IMP_OFFSET + 1(%r11)
.Lnext\@:
        add     $BUCKET_SIZE, %r11
        cmpq    $0, CACHE_BUCKETS_OFFSET - BUCKET_SIZE(%r11)
        jne     .Lcompare\@
#endif
        jmp     \miss
.endm

// The usual tag runs straight through.
.macro  SEND_TO_TAGGED receiver, selector, miss
        mov     \receiver, %r11
        and     $ABI_TAG_INDEX_MASK, %r11d
        cmp     tagged_extended_index(%rip), %r11
        je      .Lextended\@
        mov     tagged_classes(%rip), %r10
        mov     (%r10, %r11, 8), %r10
.Lfound\@:
        test    %r10, %r10
        jz      \miss
        JUMP_TO_CACHED \selector, \miss
.Lextended\@:
        CLASS_OF_TAGGED \receiver
        jmp     .Lfound\@
.endm

.macro  RETURN_ZERO
        xor     %eax, %eax
        xor     %edx, %edx
        xorps   %xmm0, %xmm0
        xorps   %xmm1, %xmm1
        ret
.endm

// Clearing the structure is the caller's job.
.macro  RETURN_STRUCTURE
        mov     %rdi, %rax
        ret
.endm
