// What the Unicode library says of each UTF-16 unit on its own, remembered from the first asking.
// Most text can be mapped and compared a unit at a time; the rest goes to the library whole.
//
// Each answer is one word, which threads may race to store with the same value. It leads to no
// other memory, so it needs no ordering.
#pragma once

#include <stdint.h>

enum { capital_sigma = 0x3a3 }; // the one letter whose lower case depends on its neighbours

typedef union {
    struct {
        uint16_t upper, lower, folded;
        bool is_known : 1;
        bool maps_simply : 1;  // to `lower`, and to `upper`, which is its title case too
        bool folds_simply : 1; // to `folded`
        bool is_cased : 1;
        bool is_case_ignorable : 1;
    };
    uint64_t bits;
} UnitCase;

typedef enum { form_nfd, form_nfc, form_nfkd, form_nfkc } NormalForm;

enum { most_unit_parts = 3 };

typedef union {
    struct {
        uint16_t parts[most_unit_parts]; // its canonical decomposition
        uint8_t part_count : 2;          // 0 if that does not fit, and for a surrogate
        uint8_t stable_forms : 4; // a bit for each form that leaves it, and what precedes it, alone
        bool is_known : 1;
        bool continues_cluster : 1;
        bool may_attach : 1; // may be reordered, or composed with what precedes it
        bool is_diacritic : 1;
        bool stands_apart : 1; // two such are never in one user-perceived character
    };
    uint64_t bits;
} UnitForm;

#pragma GCC visibility push(hidden)
extern uint64_t unit_cases[UINT16_MAX + 1], unit_forms[UINT16_MAX + 1];
#pragma GCC visibility pop

UnitCase unit_learn_case(uint16_t unit);
UnitForm unit_learn_form(uint16_t unit);

static inline UnitCase unit_case(uint16_t unit) {
    UnitCase known = {.bits = __atomic_load_n(&unit_cases[unit], __ATOMIC_RELAXED)};
    return __builtin_expect(known.is_known, 1) ? known : unit_learn_case(unit);
}

static inline UnitForm unit_form(uint16_t unit) {
    UnitForm known = {.bits = __atomic_load_n(&unit_forms[unit], __ATOMIC_RELAXED)};
    return __builtin_expect(known.is_known, 1) ? known : unit_learn_form(unit);
}

// These take any character.
bool character_continues_cluster(uint32_t character);
bool character_is_diacritic(uint32_t character);

const struct unicode_normalization_form *library_form(NormalForm form);
