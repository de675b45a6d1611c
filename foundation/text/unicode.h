// Shortcuts past the Unicode library, for the characters that most text is made of.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <unicase.h>

static inline bool is_within(unsigned unit, unsigned first, unsigned last) {
    return unit - first <= last - first;
}

// Chinese characters, which have no case, no decomposition, and never attach to another.
static inline bool is_common_ideograph(unsigned unit) { return is_within(unit, 0x4e00, 0x9fff); }

// Whether a unit maps to one unit in each case whatever surrounds it, and folds to its lower case.
// The ranges cover western Latin, Cyrillic, punctuation, the East Asian scripts, and emoji.
static inline bool has_simple_case(unsigned unit) {
    if (unit < 0x130) return unit != 0xb5 && unit != 0xdf;
    return is_within(unit, 0x2e80, 0xa63f) || is_within(unit, 0x400, 0x52f) ||
           is_within(unit, 0x2000, 0x206f) || is_within(unit, 0xac00, 0xd7a3) ||
           is_within(unit, 0xd83c, 0xd83e) || is_within(unit, 0xdc00, 0xdfff) ||
           is_within(unit, 0xfe00, 0xffef);
}

// For a unit that has_simple_case.
static inline uint16_t simple_case(unsigned unit, bool upper) {
    if (unit < 0x80) return (uint16_t)(unit - (upper ? 'a' : 'A') < 26 ? unit ^ 0x20 : unit);
    if (is_common_ideograph(unit)) return (uint16_t)unit;
    return (uint16_t)(upper ? uc_toupper(unit) : uc_tolower(unit));
}
