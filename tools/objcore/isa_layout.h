// The four packed isa layouts that Apple has shipped, as data. The runtime uses one of them; the
// tools know all four, so that they can decode a word copied from any device.
#pragma once

#include <stdint.h>

struct isa_field {
    const char *name;
    unsigned first_bit, width;
    const char *meaning;
};

enum { ISA_FIELDS_MAX = 9, ISA_LAYOUT_COUNT = 4 };

struct isa_layout {
    const char *name, *devices;
    unsigned word_bits;
    uint64_t class_mask, magic_mask, magic_value; // class_mask is 0 where classes are numbered
    struct isa_field fields[ISA_FIELDS_MAX + 1];  // lowest bit first; a null name ends them
};

extern const struct isa_layout isa_layouts[ISA_LAYOUT_COUNT];

// Null for an unknown name.
const struct isa_layout *isa_layout_named(const char *name);

// The layout that the runtime uses on this machine.
const struct isa_layout *isa_layout_native(void);

// The heading of a table of fields, after an empty line, and a row of it.
void isa_print_heading(void);
void isa_print_field(const struct isa_field *field, uint64_t word);

static inline uint64_t isa_field_value(const struct isa_field *field, uint64_t word) {
    return word >> field->first_bit & ((UINT64_C(1) << field->width) - 1);
}
