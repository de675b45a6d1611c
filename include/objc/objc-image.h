/* Makes the program or library that this file is compiled into known to the runtime.
 *
 * Clang emits no constructor for Apple's ABI, so each image carries one copy of the group below: a
 * null entry in every metadata section, a record of those sections' bounds, an ELF note that leads
 * to the record, and a constructor. Programs never use any of it by name. It is compiled into their
 * binaries, so a change of format needs a new note type and a new entry point. */
#ifndef OBJC_OBJC_IMAGE_H
#define OBJC_OBJC_IMAGE_H

#if defined(OBJC_IMAGE_START) || (defined(__OBJC__) && defined(__NEXT_RUNTIME__))
#pragma GCC system_header

#include <objc/objc-calls.h>

// clang-format off
#define OBJC_IMAGE_SECTION(name, flags, type) \
    ".pushsection " name ",\"" flags "G\",%" type ",_objc_image_v1,comdat\n"

/* Two words, since an entry of objc_msgrefs has two. The flags match those that clang gives the
 * section, or gold would keep the two apart after its own `ld -r`. */
#define OBJC_IMAGE_LIST(name, flags) \
    OBJC_IMAGE_SECTION(name, flags, "progbits") \
    ".balign 8\n.quad 0, 0\n.popsection\n" \
    ".hidden __start_" name "\n.hidden __stop_" name "\n" \
    ".quad __start_" name ", __stop_" name "\n"

/* Nothing refers to a file's list entries, so lld's --gc-sections would drop them. */
#define OBJC_IMAGE_KEEP(name) \
    ".pushsection " name ",\"aw\",%progbits\n1:\n.popsection\n" \
    ".reloc ., BFD_RELOC_NONE, 1b\n"

#if defined(__x86_64__)
#define OBJC_IMAGE_CALL \
    "endbr64\n" \
    "leaq .Lobjc_image_record(%rip), %rdi\n" \
    "jmp *_objc_image_init_v1@GOTPCREL(%rip)\n"
#elif defined(__aarch64__)
#define OBJC_IMAGE_CALL \
    "hint 34\n" /* bti c */ \
    "adrp x0, .Lobjc_image_record\n" \
    "add x0, x0, :lo12:.Lobjc_image_record\n" \
    "b _objc_image_init_v1\n"
#else
#error "objcore runs on x86-64 and AArch64"
#endif

/* Link-time optimisation joins the assembly of many files, hence the .ifndef. */
__asm__(
    ".ifndef .Lobjc_image_record\n"

    OBJC_IMAGE_SECTION(".data.objc_image", "aw", "progbits")
    ".balign 8\n"
    ".Lobjc_image_record:\n"
    ".quad 0\n" /* the runtime's own word */
    ".quad 1\n" /* version */
    OBJC_IMAGE_LIST("objc_classlist", "aw")
    OBJC_IMAGE_LIST("objc_nlclslist", "aw")
    OBJC_IMAGE_LIST("objc_catlist", "aw")
    OBJC_IMAGE_LIST("objc_nlcatlist", "aw")
    OBJC_IMAGE_LIST("objc_selrefs", "aw")
    OBJC_IMAGE_LIST("objc_classrefs", "aw")
    OBJC_IMAGE_LIST("objc_superrefs", "aw")
    OBJC_IMAGE_LIST("objc_protolist", "awR")
    OBJC_IMAGE_LIST("objc_protorefs", "awR")
    OBJC_IMAGE_LIST("objc_msgrefs", "aw")
    ".popsection\n"

    OBJC_IMAGE_SECTION(".note.objcore", "a", "note")
    ".balign 4\n"
    ".long 8, 4, 1\n" /* name size, content size, type */
    ".asciz \"objcore\"\n"
    ".long .Lobjc_image_record - .\n"
    ".popsection\n"

    OBJC_IMAGE_SECTION(".text.objc_image", "ax", "progbits")
    ".balign 4\n"
    ".Lobjc_image_constructor:\n"
    OBJC_IMAGE_CALL
    ".popsection\n"

    /* Priorities up to 100 are reserved, so +load precedes the image's C and C++ constructors. */
    OBJC_IMAGE_SECTION(".init_array.00050", "aw", "init_array")
    ".balign 8\n"
    ".quad .Lobjc_image_constructor\n"
    ".popsection\n"

#ifdef __OBJC__
    ".pushsection .rodata.objc_keep,\"aR\",%progbits\n"
    OBJC_IMAGE_KEEP("objc_classlist")
    OBJC_IMAGE_KEEP("objc_nlclslist")
    OBJC_IMAGE_KEEP("objc_catlist")
    OBJC_IMAGE_KEEP("objc_nlcatlist")
    ".byte 0\n"
    ".popsection\n"
#endif

    ".endif\n");
// clang-format on

#undef OBJC_IMAGE_SECTION
#undef OBJC_IMAGE_LIST
#undef OBJC_IMAGE_KEEP
#undef OBJC_IMAGE_CALL

#endif
#endif
