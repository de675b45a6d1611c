#include "isa_layout.h"

#include "support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define NONPOINTER {"nonpointer", 0, 1, "1 if packed, 0 if a bare class pointer"}
#define HAS_ASSOC {"has_assoc", 1, 1, "has had associated objects"}
#define HAS_CXX_DTOR(bit) {"has_cxx_dtor", bit, 1, "has a .cxx_destruct to run"}
#define SHIFTCLS(width) {"shiftcls", 3, width, "class address >> 3"}
#define MAGIC(bit, width) {"magic", bit, width, "marks an initialized isa"}
#define WEAK(bit) {"weakly_referenced", bit, 1, "has had weak references"}
#define UNUSED(bit) {"unused", bit, 1, "\"deallocating\" in older releases"}
#define SIDETABLE(bit) {"has_sidetable_rc", bit, 1, "part of the count is in a side table"}
#define EXTRA_RC(bit, width) {"extra_rc", bit, width, "inline retain count"}

const struct isa_layout isa_layouts[ISA_LAYOUT_COUNT] = {
    {.name = "x86_64",
     .devices = "Intel Macs, and objcore on x86-64",
     .word_bits = 64,
     .class_mask = 0x00007ffffffffff8,
     .magic_mask = 0x001f800000000001,
     .magic_value = 0x001d800000000001,
     .fields = {NONPOINTER, HAS_ASSOC, HAS_CXX_DTOR(2), SHIFTCLS(44), MAGIC(47, 6), WEAK(53),
                UNUSED(54), SIDETABLE(55), EXTRA_RC(56, 8)}},
    {.name = "arm64",
     .devices = "iOS without pointer authentication",
     .word_bits = 64,
     .class_mask = 0x0000000ffffffff8,
     .magic_mask = 0x000003f000000001,
     .magic_value = 0x000001a000000001,
     .fields = {NONPOINTER, HAS_ASSOC, HAS_CXX_DTOR(2), SHIFTCLS(33), MAGIC(36, 6), WEAK(42),
                UNUSED(43), SIDETABLE(44), EXTRA_RC(45, 19)}},
    {.name = "arm64e",
     .devices = "Apple silicon, the arm64 simulator, and objcore on AArch64",
     .word_bits = 64,
     .class_mask = 0x007ffffffffffff8,
     .magic_mask = 1,
     .magic_value = 1,
     .fields = {NONPOINTER,
                HAS_ASSOC,
                WEAK(2),
                {"shiftcls_and_sig", 3, 52, "class address >> 3, under any signature"},
                SIDETABLE(55),
                EXTRA_RC(56, 8)}},
    {.name = "indexed",
     .devices = "32-bit watches",
     .word_bits = 32,
     .magic_mask = 0x001e0001,
     .magic_value = 0x001c0001,
     .fields = {NONPOINTER,
                HAS_ASSOC,
                {"indexcls", 2, 15, "index in the class table"},
                MAGIC(17, 4),
                HAS_CXX_DTOR(21),
                WEAK(22),
                UNUSED(23),
                SIDETABLE(24),
                EXTRA_RC(25, 7)}},
};

const struct isa_layout *isa_layout_named(const char *name) {
    if (strcasecmp(name, "x86-64") == 0) name = "x86_64";
    for (size_t i = 0; i < ISA_LAYOUT_COUNT; i++)
        if (strcasecmp(name, isa_layouts[i].name) == 0) return &isa_layouts[i];
    return NULL;
}

const struct isa_layout *isa_layout_native(void) {
#if defined(__aarch64__)
    return isa_layout_named("arm64e");
#else
    return isa_layout_named("x86_64");
#endif
}

#define ROW "  %-6s %-18s %-16s %s\n"

void isa_print_heading(void) { printf("\n" ROW, "bits", "field", "value", "meaning"); }

void isa_print_field(const struct isa_field *field, uint64_t word) {
    unsigned last = field->first_bit + field->width - 1;
    uint64_t value = isa_field_value(field, word);
    bool in_hex = after_prefix(field->name, "shiftcls") || strcmp(field->name, "magic") == 0;
    printf(ROW, field->width == 1 ? format("%u", last) : format("%u-%u", field->first_bit, last),
           field->name, format(in_hex ? "0x%" PRIx64 : "%" PRIu64, value), field->meaning);
}
