// Case, normal forms, and boundaries of characters and lines. The tables are libunistring's.
#import "text/strings.h"
#import "text/unicode.h"

#include <unicase.h>
#include <unictype.h>
#include <unigbrk.h>
#include <uninorm.h>

typedef uint16_t *(*CaseMapping)(const uint16_t *, size_t, const char *language, uninorm_t,
                                 uint16_t *result, size_t *length);

static void append_library_result(TextBuffer *buffer, uint16_t *units, size_t length) {
    SCOPED_MEMORY uint16_t *owned = units;
    if (!owned) raise_exception(NSMallocException, @"*** out of memory converting a string");
    buffer_append(buffer, text_wide(owned, length));
}

// Maps the first unit to one case and the others to another, if they are all simple.
static bool append_simply(TextBuffer *buffer, Text wide, bool first_upper, bool rest_upper) {
    uint16_t *mapped = buffer_reserve(buffer, wide.length, true);
    const uint16_t *units = wide.units;
    for (size_t i = 0; i < wide.length; i++) {
        if (!has_simple_case(units[i])) return false;
        mapped[i] = simple_case(units[i], i == 0 ? first_upper : rest_upper);
    }
    buffer->text.length += wide.length;
    return true;
}

static void append_in_case(TextBuffer *buffer, Text text, bool upper) {
    if (text.wide) {
        if (append_simply(buffer, text, upper, upper)) return;
        CaseMapping mapping = upper ? u16_toupper : u16_tolower;
        size_t length;
        uint16_t *units = mapping(text.units, text.length, NULL, NULL, NULL, &length);
        append_library_result(buffer, units, length);
        return;
    }
    // Narrow text only ever goes to a narrow buffer.
    uint8_t *mapped = buffer_reserve(buffer, text.length, false), first = upper ? 'a' : 'A';
    const uint8_t *units = text.units;
    for (size_t i = 0; i < text.length; i++)
        mapped[i] = (uint8_t)(units[i] - first) < 26 ? units[i] ^ 0x20 : units[i];
    buffer->text.length += text.length;
}

static NSString *string_in_case(Text text, bool upper) {
    SCOPED_BUFFER(result);
    append_in_case(&result, text, upper);
    return string_with_text(result.text);
}

static bool is_cased(uint32_t character) {
    return character < 0x80 ? (character | 0x20) - 'a' < 26 : uc_is_property_cased(character);
}

// As on a Mac, a word is a run of cased letters, which apostrophes and marks do not interrupt.
static size_t word_end(Text text, size_t at) {
    for (size_t next = at; at < text.length; at = next) {
        uint32_t character = text_next(text, &next);
        bool joins =
            character == '\'' || (character >= 0x80 && uc_is_property_case_ignorable(character));
        if (!joins && !is_cased(character)) break;
    }
    return at;
}

static void append_capitalized(TextBuffer *buffer, Text word) {
    if (!word.wide) {
        append_in_case(buffer, text_slice(word, 0, 1), true);
        append_in_case(buffer, text_from(word, 1), false);
        return;
    }
    if (append_simply(buffer, word, true, false)) return;
    size_t length;
    uint16_t *units = u16_totitle(word.units, word.length, NULL, NULL, NULL, &length);
    append_library_result(buffer, units, length);
}

static NSString *string_in_form(Text text, uninorm_t form) {
    if (!text.wide || text.length == 0) return string_with_text(text);
    SCOPED_BUFFER(result);
    size_t length;
    uint16_t *units = u16_normalize(form, text.units, text.length, NULL, &length);
    append_library_result(&result, units, length);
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
static bool is_boundary(Text text, size_t at) {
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

static NSRange widen_to_boundaries(Text text, size_t start, size_t end) {
    while (!is_boundary(text, start)) start--;
    while (!is_boundary(text, end)) end++;
    return NSMakeRange(start, end - start);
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
    return string_in_case(TEXT_OF(self), true);
}

- (NSString *)lowercaseString {
    return string_in_case(TEXT_OF(self), false);
}

- (NSString *)capitalizedString {
    Text text = TEXT_OF(self);
    SCOPED_BUFFER(result);
    for (size_t start = 0, end = 0; start < text.length; start = end) {
        bool cased = is_cased(text_next(text, &end));
        if (cased) end = word_end(text, end);
        Text piece = text_slice(text, start, end - start);
        if (cased)
            append_capitalized(&result, piece);
        else
            buffer_append(&result, piece);
    }
    return string_with_text(result.text);
}

- (NSString *)precomposedStringWithCanonicalMapping {
    return string_in_form(TEXT_OF(self), UNINORM_NFC);
}

- (NSString *)decomposedStringWithCanonicalMapping {
    return string_in_form(TEXT_OF(self), UNINORM_NFD);
}

- (NSString *)precomposedStringWithCompatibilityMapping {
    return string_in_form(TEXT_OF(self), UNINORM_NFKC);
}

- (NSString *)decomposedStringWithCompatibilityMapping {
    return string_in_form(TEXT_OF(self), UNINORM_NFKD);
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
