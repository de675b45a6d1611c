// A borrowed run of UTF-16 units. Narrow text is ASCII, a byte to a unit; wide text may hold
// anything, ASCII included, so nothing may depend on which form a text is in.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const void *units;
    size_t length;
    bool wide;
} Text;

static inline Text text_narrow(const char *ascii, size_t length) {
    return (Text){ascii, length, false};
}

static inline Text text_wide(const uint16_t *units, size_t length) {
    return (Text){units, length, true};
}

static inline size_t text_size(Text text) { return text.length << text.wide; }

static inline uint16_t text_at(Text text, size_t index) {
    return text.wide ? ((const uint16_t *)text.units)[index] : ((const uint8_t *)text.units)[index];
}

// The unit at an index, or 0 past the end.
static inline uint16_t text_peek(Text text, size_t index) {
    return index < text.length ? text_at(text, index) : 0;
}

static inline Text text_slice(Text text, size_t start, size_t length) {
    return (Text){(const char *)text.units + (start << text.wide), length, text.wide};
}

static inline Text text_from(Text text, size_t start) {
    return text_slice(text, start, text.length - start);
}

static inline bool bytes_equal(const char *first, const char *second, size_t size) {
    if (size < 8 || size > 16) return memcmp(first, second, size) == 0;
    return (memcmp(first, second, 8) == 0) & (memcmp(first + size - 8, second + size - 8, 8) == 0);
}

static inline bool unit_is_digit(unsigned unit) { return unit - '0' < 10; }
static inline bool unit_is_lead(unsigned unit) { return unit - 0xd800 < 0x400; }
static inline bool unit_is_trail(unsigned unit) { return unit - 0xdc00 < 0x400; }
static inline bool unit_is_surrogate(unsigned unit) { return unit - 0xd800 < 0x800; }

static inline bool text_splits_pair(Text text, size_t index) {
    return index > 0 && unit_is_trail(text_peek(text, index)) &&
           unit_is_lead(text_at(text, index - 1));
}

// Reads the character at *index and steps past it. A lone surrogate stands for itself.
static inline uint32_t text_next(Text text, size_t *index) {
    uint32_t unit = text_at(text, (*index)++);
    if (!unit_is_lead(unit) || !unit_is_trail(text_peek(text, *index))) return unit;
    return 0x10000 + ((unit - 0xd800) << 10) + (text_at(text, (*index)++) - 0xdc00);
}

// Steps back over the character before *index, and returns it.
static inline uint32_t text_previous(Text text, size_t *index) {
    *index -= text_splits_pair(text, *index - 1) ? 2 : 1;
    size_t at = *index;
    return text_next(text, &at);
}

// Whether every unit is below a power of two: 0x80 for ASCII, 0x100 for Latin-1.
bool text_is_below(Text text, unsigned limit);

static inline bool text_is_ascii(Text text) { return !text.wide || text_is_below(text, 0x80); }

// Copies the units out. Only text whose units fit in bytes may be copied narrow.
void text_copy(void *destination, bool wide, Text text);

// Orders by unit value; negative, zero or positive.
int text_compare(Text first, Text second);

static inline bool text_equal(Text first, Text second) {
    if (first.length != second.length) return false;
    if (first.wide != second.wide) return text_compare(first, second) == 0;
    return bytes_equal(first.units, second.units, text_size(first));
}

// The index of the first (or last) place where the needle's units appear, or text_absent.
#define text_absent SIZE_MAX
size_t text_find(Text haystack, Text needle);
size_t text_find_last(Text haystack, Text needle);
