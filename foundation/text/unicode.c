// Asks the Unicode library about single units. See unicode.h.
#include "text/unicode.h"
#include "text/text.h"

#include <unicase.h>
#include <unictype.h>
#include <unigbrk.h>
#include <uninorm.h>

// More than any one character becomes, so that the library never allocates.
enum { longest_mapping = 32 };

static_assert(sizeof(UnitCase) == 8 && sizeof(UnitForm) == 8, "each is stored as one word");

uint64_t unit_cases[UINT16_MAX + 1], unit_forms[UINT16_MAX + 1];

typedef uint16_t *(*CaseMapping)(const uint16_t *, size_t, const char *language, uninorm_t,
                                 uint16_t *result, size_t *length);

static bool maps_to_one(CaseMapping mapping, uninorm_t form, uint16_t unit, uint16_t *mapped) {
    uint16_t units[longest_mapping];
    size_t length = longest_mapping;
    if (!mapping(&unit, 1, NULL, form, units, &length) || length != 1) return false;
    *mapped = units[0];
    return true;
}

UnitCase unit_learn_case(uint16_t unit) {
    UnitCase answer = {.bits = 0};
    answer.is_known = true;
    if (!unit_is_surrogate(unit)) {
        answer.maps_simply = maps_to_one(u16_toupper, NULL, unit, &answer.upper) &&
                             maps_to_one(u16_tolower, NULL, unit, &answer.lower) &&
                             uc_totitle(unit) == answer.upper && unit != capital_sigma;
        answer.folds_simply = maps_to_one(u16_casefold, NULL, unit, &answer.folded);
        answer.is_cased = uc_is_property_cased(unit);
        answer.is_case_ignorable = uc_is_property_case_ignorable(unit);
    }
    __atomic_store_n(&unit_cases[unit], answer.bits, __ATOMIC_RELAXED);
    return answer;
}

bool character_continues_cluster(uint32_t character) {
    int property = uc_graphemeclusterbreak_property(character);
    return property == GBP_EXTEND || property == GBP_V || property == GBP_T;
}

bool character_is_diacritic(uint32_t character) {
    return uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Mn);
}

uninorm_t library_form(NormalForm form) {
    static const uninorm_t forms[] = {[form_nfd] = UNINORM_NFD,
                                      [form_nfc] = UNINORM_NFC,
                                      [form_nfkd] = UNINORM_NFKD,
                                      [form_nfkc] = UNINORM_NFKC};
    return forms[form];
}

// Only marks and the later parts of a Korean syllable are reordered, or composed with what
// precedes.
static void learn_normal_forms(UnitForm *answer, uint16_t unit) {
    answer->may_attach =
        answer->continues_cluster || uc_is_general_category_withtable(unit, UC_CATEGORY_MASK_M);
    for (NormalForm form = form_nfd; form <= form_nfkc; form++) {
        uint16_t units[longest_mapping];
        size_t length = longest_mapping;
        if (!u16_normalize(library_form(form), &unit, 1, units, &length)) continue;
        if (!answer->may_attach && length == 1 && units[0] == unit)
            answer->stable_forms |= 1 << form;
        if (form != form_nfd || length > most_unit_parts || unit_is_surrogate(units[0])) continue;
        memcpy(answer->parts, units, length * sizeof *units);
        answer->part_count = length;
    }
}

UnitForm unit_learn_form(uint16_t unit) {
    UnitForm answer = {.bits = 0};
    answer.is_known = true;
    if (!unit_is_surrogate(unit)) {
        int property = uc_graphemeclusterbreak_property(unit);
        answer.stands_apart = property == GBP_OTHER || property == GBP_LV || property == GBP_LVT;
        answer.continues_cluster = character_continues_cluster(unit);
        answer.is_diacritic = character_is_diacritic(unit);
        learn_normal_forms(&answer, unit);
    }
    __atomic_store_n(&unit_forms[unit], answer.bits, __ATOMIC_RELAXED);
    return answer;
}
