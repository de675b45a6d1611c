// Case, normal forms, and boundaries of characters and lines. The tables are libunistring's.
#import "text/strings.h"
#import "text/unicode.h"

#include <unicase.h>
#include <unictype.h>
#include <unigbrk.h>
#include <uninorm.h>

enum { usual_result = 32 };

typedef enum { case_lower, case_upper, case_title } Case;

// Appends what the library gave, which it allocated unless it fitted in the usual place.
static void append_library_result(TextBuffer *buffer, uint16_t *units, size_t length,
                                  const uint16_t *usual) {
    SCOPED_MEMORY uint16_t *large = units == usual ? NULL : units;
    if (!units) raise_exception(NSMallocException, @"*** out of memory converting a string");
    buffer_append(buffer, text_wide(units, length));
}

// For a unit that does not map simply, and is no surrogate.
static void append_special_case(TextBuffer *buffer, Text wide, size_t at, Case wanted) {
    const uint16_t *start = wide.units, *unit = start + at;
    uint16_t usual[usual_result], *mapped;
    size_t length = usual_result;
    if (wanted == case_lower && *unit == capital_sigma)
        mapped = u16_ct_tolower(unit, 1, u16_casing_prefix_context(start, at),
                                u16_casing_suffix_context(unit + 1, wide.length - at - 1), NULL,
                                NULL, usual, &length);
    else
        mapped = (wanted == case_lower   ? u16_tolower
                  : wanted == case_upper ? u16_toupper
                                         : u16_totitle)(unit, 1, NULL, NULL, usual, &length);
    append_library_result(buffer, mapped, length, usual);
}

// As on a Mac, a word is a run of cased letters, which apostrophes and marks do not interrupt.
static inline Case case_in_word(bool *in_word, uint32_t character, bool cased, bool ignorable) {
    Case wanted = cased && !*in_word ? case_title : case_lower;
    *in_word = cased || (*in_word && (character == '\'' || (ignorable && character >= 0x80)));
    return wanted;
}

// Maps the character at *at, and steps past it. Title case stands for capitalizing words.
static void append_hard_character(TextBuffer *buffer, Text wide, size_t *at, Case wanted,
                                  bool *in_word) {
    size_t start = *at;
    uint32_t character = text_next(wide, at);
    if (wanted == case_title)
        wanted = case_in_word(in_word, character, uc_is_property_cased(character),
                              uc_is_property_case_ignorable(character));
    if (!unit_is_surrogate(text_at(wide, start)))
        append_special_case(buffer, wide, start, wanted);
    else
        buffer_append_character(buffer,
                                (wanted == case_lower ? uc_tolower : uc_toupper)(character));
}

__attribute__((always_inline)) static inline void append_wide_in_case(TextBuffer *buffer, Text wide,
                                                                      Case wanted) {
    const uint16_t *units = wide.units;
    bool in_word = false;
    for (size_t at = 0; at < wide.length;) {
        uint16_t *start = buffer_reserve(buffer, wide.length - at, true), *end = start;
        for (UnitCase unit; at < wide.length && (unit = unit_case(units[at])).maps_simply; at++) {
            Case here = wanted != case_title ? wanted
                                             : case_in_word(&in_word, units[at], unit.is_cased,
                                                            unit.is_case_ignorable);
            *end++ = here == case_lower ? unit.lower : unit.upper;
        }
        buffer->text.length += (size_t)(end - start);
        if (at < wide.length) append_hard_character(buffer, wide, &at, wanted, &in_word);
    }
}

// The buffer must be narrow.
__attribute__((always_inline)) static inline void append_ascii_in_case(TextBuffer *buffer,
                                                                       Text ascii, Case wanted) {
    uint8_t *mapped = buffer_reserve(buffer, ascii.length, false);
    const uint8_t *units = ascii.units;
    bool in_word = false;
    for (size_t i = 0; i < ascii.length; i++) {
        bool cased = (uint8_t)((units[i] | 0x20) - 'a') < 26;
        Case here = wanted != case_title ? wanted : case_in_word(&in_word, units[i], cased, false);
        mapped[i] = !cased ? units[i] : here == case_lower ? units[i] | 0x20 : units[i] & ~0x20;
    }
    buffer->text.length += ascii.length;
}

__attribute__((always_inline)) static inline NSString *string_in_case(Text text, Case wanted) {
    SCOPED_BUFFER(result);
    if (text.wide)
        append_wide_in_case(&result, text, wanted);
    else
        append_ascii_in_case(&result, text, wanted);
    return string_with_text(result.text);
}

static inline bool is_stable(const uint16_t *unit, NormalForm form) {
    return unit_form(*unit).stable_forms & 1 << form;
}

static inline bool stands_first(uint16_t unit) {
    return unit_form(unit).part_count > 0 && !unit_form(unit).may_attach;
}

static inline bool decomposes_alone(const uint16_t *unit, const uint16_t *end) {
    return stands_first(*unit) && (unit + 1 == end || stands_first(unit[1]));
}

// The library sees only each run of unstable units, with the unit before it.
static NSString *string_in_form(Text text, NormalForm form) {
    if (!text.wide) return string_with_text(text);
    SCOPED_BUFFER(result);
    buffer_reserve(&result, text.length, true);
    const uint16_t *done = text.units, *end = done + text.length;
    for (const uint16_t *at = done; at < end;) {
        if (is_stable(at++, form)) continue;
        if (form == form_nfd && decomposes_alone(at - 1, end)) {
            UnitForm unit = unit_form(at[-1]);
            buffer_append(&result, text_wide(done, (size_t)(at - 1 - done)));
            buffer_append(&result, text_wide(unit.parts, unit.part_count));
            done = at;
            continue;
        }
        const uint16_t *start = at - MIN(at - done, 2);
        while (at < end && !is_stable(at, form)) at++;
        buffer_append(&result, text_wide(done, (size_t)(start - done)));
        uint16_t usual[usual_result];
        size_t length = usual_result;
        uint16_t *units =
            u16_normalize(library_form(form), start, (size_t)(at - start), usual, &length);
        append_library_result(&result, units, length, usual);
        done = at;
    }
    buffer_append(&result, text_wide(done, (size_t)(end - done)));
    return string_with_text(result.text);
}

static bool is_regional_indicator(uint32_t character) { return character - 0x1f1e6 < 26; }

// Whether an emoji, with any modifiers, ends just before `at`.
static bool follows_pictograph(Text text, size_t at) {
    while (at > 0) {
        uint32_t character = text_previous(text, &at);
        if (uc_graphemeclusterbreak_property(character) != GBP_EXTEND)
            return uc_is_property_extended_pictographic(character);
    }
    return false;
}

// Unicode's extended grapheme boundaries. The library judges pairs of characters; the two rules
// that look further back, for joined emoji and for flags, are applied here.
static inline bool is_boundary(Text text, size_t at) {
    if (at == 0 || at == text.length) return true;
    if (text_splits_pair(text, at)) return false;
    size_t ahead = at;
    uint32_t after = text_next(text, &ahead), before = text_previous(text, &at);
    if (before == 0x200d && uc_is_property_extended_pictographic(after))
        return !follows_pictograph(text, at);
    if (!is_regional_indicator(before) || !is_regional_indicator(after))
        return uc_is_grapheme_break(before, after);
    bool paired = false;
    while (at > 0 && is_regional_indicator(text_previous(text, &at))) paired = !paired;
    return paired;
}

static __attribute__((noinline)) NSRange widen_by_rules(const Text *text, size_t start,
                                                        size_t end) {
    while (!is_boundary(*text, start)) start--;
    while (!is_boundary(*text, end)) end++;
    return NSMakeRange(start, end - start);
}

static inline bool is_plain_boundary(Text text, size_t at) {
    return at == 0 || at == text.length ||
           (unit_form(text_at(text, at - 1)).stands_apart &&
            unit_form(text_at(text, at)).stands_apart);
}

__attribute__((always_inline)) static inline NSRange widen_to_boundaries(Text text, size_t start,
                                                                         size_t end) {
    if (is_plain_boundary(text, start) && is_plain_boundary(text, end))
        return NSMakeRange(start, end - start);
    return widen_by_rules(&(Text){text.units, text.length, text.wide}, start, end);
}

static bool ends_line(unsigned unit) {
    return unit == '\n' || unit == '\r' || unit == 0x85 || unit == 0x2028 || unit == 0x2029;
}

// A line or a character: its extent, and how much of that is not a line ending.
typedef struct {
    NSRange whole;
    size_t content;
} Piece;

static Piece piece_from(Text text, size_t start, bool by_lines) {
    size_t end = start;
    if (by_lines) {
        while (end < text.length && !ends_line(text_at(text, end))) end++;
        size_t ending = text_peek(text, end) == '\r' && text_peek(text, end + 1) == '\n' ? 2 : 1;
        return (Piece){{start, MIN(end + ending, text.length) - start}, end - start};
    }
    size_t length = widen_to_boundaries(text_from(text, start), 0, 1).length;
    return (Piece){{start, length}, length};
}

@implementation NSString (NSStringUnicode)

- (NSString *)uppercaseString {
    return string_in_case(TEXT_OF(self), case_upper);
}

- (NSString *)lowercaseString {
    return string_in_case(TEXT_OF(self), case_lower);
}

- (NSString *)capitalizedString {
    return string_in_case(TEXT_OF(self), case_title);
}

- (NSString *)precomposedStringWithCanonicalMapping {
    return string_in_form(TEXT_OF(self), form_nfc);
}

- (NSString *)decomposedStringWithCanonicalMapping {
    return string_in_form(TEXT_OF(self), form_nfd);
}

- (NSString *)precomposedStringWithCompatibilityMapping {
    return string_in_form(TEXT_OF(self), form_nfkc);
}

- (NSString *)decomposedStringWithCompatibilityMapping {
    return string_in_form(TEXT_OF(self), form_nfkd);
}

- (NSRange)rangeOfComposedCharacterSequenceAtIndex:(NSUInteger)index {
    Text text = TEXT_OF(self);
    require_range(THIS_CALL, NSMakeRange(index, 1), text.length);
    return widen_to_boundaries(text, index, index + 1);
}

- (NSRange)rangeOfComposedCharacterSequencesForRange:(NSRange)range {
    Text text = TEXT_OF(self);
    require_range(THIS_CALL, range, text.length);
    return widen_to_boundaries(text, range.location, NSMaxRange(range));
}

- (void)enumerateLinesUsingBlock:(void(NS_NOESCAPE ^)(NSString *, BOOL *))block {
    require_argument(THIS_CALL, block, "block");
    [self enumerateSubstringsInRange:NSMakeRange(0, self.length)
                             options:NSStringEnumerationByLines
                          usingBlock:^(NSString *line, NSRange range, NSRange whole, BOOL *stop) {
                              block(line, stop);
                          }];
}

// Boundaries can only be found forwards, so a reverse walk lists them first.
- (void)enumerateSubstringsInRange:(NSRange)range
                           options:(NSStringEnumerationOptions)options
                        usingBlock:(void(NS_NOESCAPE ^)(NSString *, NSRange, NSRange, BOOL *))
                                       block {
    require_argument(THIS_CALL, block, "block");
    SCOPED_OBJECT NSString *unchanging = string_create(TEXT_IN_RANGE(range));
    Text text = TEXT_OF(unchanging);
    bool by_lines = !(options & NSStringEnumerationByComposedCharacterSequences);
    bool reverse = options & NSStringEnumerationReverse;
    SCOPED_MEMORY size_t *starts =
        reverse ? memory_resize(NULL, text.length, sizeof(size_t)) : NULL;
    size_t listed = 0, at = 0;
    for (; reverse && at < text.length; at = NSMaxRange(piece_from(text, at, by_lines).whole))
        starts[listed++] = at;
    for (BOOL stop = NO; !stop && (reverse ? listed > 0 : at < text.length);) {
        Piece piece = piece_from(text, reverse ? starts[--listed] : at, by_lines);
        at = NSMaxRange(piece.whole);
        SCOPED_OBJECT id part =
            string_create(text_slice(text, piece.whole.location, piece.content));
        piece.whole.location += range.location;
        block(part, NSMakeRange(piece.whole.location, piece.content), piece.whole, &stop);
    }
}

@end
