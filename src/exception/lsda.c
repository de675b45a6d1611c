// See lsda.h. Values use DWARF's DW_EH_PE_* formats.
#include "exception/lsda.h"
#include "base/compiler.h"
#include "base/fatal.h"

#include <string.h>

enum {
    FORMAT_POINTER = 0x00,
    FORMAT_ULEB128 = 0x01,
    FORMAT_2_BYTES = 0x02,
    FORMAT_4_BYTES = 0x03,
    FORMAT_8_BYTES = 0x04,
    FORMAT_WIDTH_MASK = 0x07,
    FORMAT_SIGNED = 0x08,
    FORMAT_PC_RELATIVE = 0x10,
    FORMAT_BASE_MASK = 0x70,
    FORMAT_INDIRECT = 0x80,
    FORMAT_OMITTED = 0xff,
};

static uintptr_t extend_sign(uintptr_t value, unsigned bits) {
    return bits < 64 && value >> (bits - 1) ? value | UINTPTR_MAX << bits : value;
}

FAST uintptr_t read_leb128(const uint8_t **cursor, bool is_signed) {
    if (likely(**cursor < 0x40)) return *(*cursor)++;
    uintptr_t value = 0;
    unsigned bits = 0;
    for (bool more = true; more; bits += 7) {
        uint8_t byte = *(*cursor)++;
        if (bits < 64) value |= (uintptr_t)(byte & 0x7f) << bits;
        more = byte & 0x80;
    }
    return is_signed ? extend_sign(value, bits) : value;
}

static unsigned width_of(uint8_t format) {
    switch (format & FORMAT_WIDTH_MASK) {
    case FORMAT_2_BYTES: return 2;
    case FORMAT_4_BYTES: return 4;
    case FORMAT_8_BYTES:
    case FORMAT_POINTER: return 8;
    default: fatal("an exception table uses the unknown format %#x", format);
    }
}

static uintptr_t read_any_value(const uint8_t **cursor, uint8_t format) {
    const uint8_t *start = *cursor;
    uintptr_t value = 0;
    if ((format & FORMAT_WIDTH_MASK) == FORMAT_ULEB128) {
        value = read_leb128(cursor, format & FORMAT_SIGNED);
    } else {
        unsigned width = width_of(format);
        if (width == sizeof(uint32_t)) // as clang writes types
            memcpy(&value, start, sizeof(uint32_t));
        else
            memcpy(&value, start, width);
        if (format & FORMAT_SIGNED) value = extend_sign(value, width * 8);
        *cursor += width;
    }
    if (value == 0) return 0;
    if ((format & FORMAT_BASE_MASK) > FORMAT_PC_RELATIVE)
        fatal("an exception table uses the unknown format %#x", format);
    if (format & FORMAT_PC_RELATIVE) value += (uintptr_t)start;
    return format & FORMAT_INDIRECT ? *(const uintptr_t *)value : value;
}

// Clang writes its call sites in this format.
FAST uintptr_t read_value(const uint8_t **cursor, uint8_t format) {
    return format == FORMAT_ULEB128 ? read_leb128(cursor, false) : read_any_value(cursor, format);
}

struct lsda_site lsda_find_site(struct _Unwind_Context *frame) {
    struct lsda_site site = {};
    const uint8_t *cursor = _Unwind_GetLanguageSpecificData(frame);
    if (!cursor) return site;
    int interrupted = 0;
    uintptr_t function = _Unwind_GetRegionStart(frame);
    uintptr_t call = _Unwind_GetIPInfo(frame, &interrupted) - function;
    if (!interrupted) call--; // a return address lies just past its call

    uint8_t format = *cursor++;
    uintptr_t pads = format == FORMAT_OMITTED ? function : read_value(&cursor, format);
    site.type_format = *cursor++;
    if (site.type_format != FORMAT_OMITTED) {
        uintptr_t distance = read_leb128(&cursor, false);
        site.types = cursor + distance;
    }
    format = *cursor++;
    uintptr_t table_size = read_leb128(&cursor, false);
    for (const uint8_t *clauses = cursor + table_size; cursor < clauses;) {
        uintptr_t start = read_value(&cursor, format);
        uintptr_t length = read_value(&cursor, format);
        uintptr_t pad = read_value(&cursor, format);
        uintptr_t clause = read_leb128(&cursor, false);
        if (call - start >= length) continue;
        site.landing_pad = pad ? pads + pad : 0;
        site.next_clause = pad && clause ? clauses + clause - 1 : NULL;
        return site;
    }
    site.is_unlisted = true;
    return site;
}

bool lsda_next_clause(struct lsda_site *site, intptr_t *selector) {
    const uint8_t *cursor = site->next_clause;
    if (!cursor) return false;
    *selector = (intptr_t)read_leb128(&cursor, true);
    const uint8_t *link = cursor;
    intptr_t distance = (intptr_t)read_leb128(&cursor, true);
    site->next_clause = distance ? link + distance : NULL;
    return true;
}

const void *lsda_catch_type(const struct lsda_site *site, intptr_t selector) {
    const uint8_t *entry = site->types - selector * width_of(site->type_format);
    return (const void *)read_value(&entry, site->type_format);
}
