// Comparison and search see text folded: decomposed, and without case or diacritics if so asked.
//
// Folding goes a cluster at a time (a character with the marks that follow it), so the work is in
// proportion to the text that is examined. A match begins and ends between clusters.
#import "text/search.h"

#include <unicase.h>
#include <unictype.h>
#include <unigbrk.h>
#include <uninorm.h>

#define FOLDING (NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch)

enum { end_of_text = -1, first_mark = 0x300 };

static const NSRange not_found = {NSNotFound, 0};

// Gives out the folded units of a text, one by one.
typedef struct {
    Text text;
    NSStringCompareOptions options;
    size_t at;          // the start of the next cluster
    TextBuffer cluster; // the current one, folded
    size_t given;       // units of it that have been read
    uint16_t storage[32];
} Folder;

static void folder_end(Folder *folder) { buffer_free(&folder->cluster); }

#define SCOPED_FOLDER(name, source, folding)                                                       \
    __attribute__((cleanup(folder_end))) Folder name = {.text = (source), .options = (folding)};   \
    (name).cluster = buffer_over((name).storage, sizeof(name).storage)

static bool is_common_ideograph(uint32_t character) { return character - 0x4e00 < 0x5200; }

static bool continues_cluster(Text text, size_t at) {
    unsigned unit = text_peek(text, at);
    if (unit < first_mark || is_common_ideograph(unit)) return false;
    if (text_splits_pair(text, at)) return true;
    int property = uc_graphemeclusterbreak_property(text_next(text, &at));
    return property == GBP_EXTEND || property == GBP_V || property == GBP_T;
}

static unsigned fold_ascii(unsigned unit, NSStringCompareOptions options) {
    return options & NSCaseInsensitiveSearch && unit - 'A' < 26 ? unit | 0x20 : unit;
}

static bool is_diacritic(uint32_t character) {
    return uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Mn);
}

static void fold_cluster(TextBuffer *folded, Text cluster, NSStringCompareOptions options) {
    bool keeps_form = options & NSLiteralSearch && !(options & NSDiacriticInsensitiveSearch);
    uninorm_t form = keeps_form ? NULL : UNINORM_NFD;
    unsigned first = text_at(cluster, 0);
    if (unit_is_trail(first) || (unit_is_lead(first) && !text_splits_pair(cluster, 1))) {
        buffer_append(folded, cluster); // the library would make every lone surrogate U+FFFD
        return;
    }
    uint16_t usual[32];
    size_t length = sizeof usual / sizeof *usual;
    uint16_t *units = options & NSCaseInsensitiveSearch
                          ? u16_casefold(cluster.units, cluster.length, NULL, form, usual, &length)
                          : u16_normalize(form, cluster.units, cluster.length, usual, &length);
    SCOPED_MEMORY uint16_t *large = units == usual ? NULL : units;
    if (!units) raise_exception(NSMallocException, @"*** out of memory comparing strings");
    for (size_t at = 0; at < length;) {
        uint32_t character = text_next(text_wide(units, length), &at);
        if (!(options & NSDiacriticInsensitiveSearch && is_diacritic(character)))
            buffer_append_character(folded, character);
    }
}

static bool folds_to_itself(unsigned unit, NSStringCompareOptions options) {
    ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
    if (is_common_ideograph(unit)) return true;
    return !(options & FOLDING) && uc_canonical_decomposition(unit, parts) < 0;
}

static bool folder_between_clusters(const Folder *folder) {
    return folder->given == folder->cluster.text.length;
}

static int folder_next(Folder *folder) {
    Text text = folder->text;
    while (folder_between_clusters(folder)) {
        size_t start = folder->at;
        if (start == text.length) return end_of_text;
        unsigned unit = text_at(text, start);
        do folder->at++;
        while (continues_cluster(text, folder->at));
        if (folder->at == start + 1 && (unit < 0x80 || folds_to_itself(unit, folder->options)))
            return (int)fold_ascii(unit, folder->options);
        Text cluster = text_slice(text, start, folder->at - start);
        folder->cluster.text.length = folder->given = 0;
        if (folder->options & NSLiteralSearch && !(folder->options & FOLDING))
            buffer_append(&folder->cluster, cluster);
        else
            fold_cluster(&folder->cluster, cluster, folder->options);
    }
    return text_at(folder->cluster.text, folder->given++);
}

// The digits that come next, less leading zeros. The folder moves past them.
static Text take_number(Folder *folder) {
    while (text_peek(folder->text, folder->at) == '0') folder->at++;
    size_t start = folder->at;
    while (unit_is_digit(text_peek(folder->text, folder->at))) folder->at++;
    return text_slice(folder->text, start, folder->at - start);
}

static bool at_number(const Folder *folder) {
    return folder_between_clusters(folder) && unit_is_digit(text_peek(folder->text, folder->at));
}

static int compare_folded(Text first, Text second, NSStringCompareOptions options) {
    SCOPED_FOLDER(left, first, options);
    SCOPED_FOLDER(right, second, options);
    for (;;) {
        if (options & NSNumericSearch && at_number(&left) && at_number(&right)) {
            Text a = take_number(&left), b = take_number(&right);
            int order = a.length == b.length ? text_compare(a, b) : (int)ORDER(a.length, b.length);
            if (order) return order;
            continue;
        }
        int a = folder_next(&left), b = folder_next(&right);
        if (a != b || a == end_of_text) return a - b;
    }
}

// Whether folding would leave both texts as they are, and make every unit a cluster.
static bool is_plain(Text first, Text second, NSStringCompareOptions options) {
    if (!first.wide && !second.wide) return !(options & NSCaseInsensitiveSearch);
    return options & NSLiteralSearch && !(options & FOLDING);
}

NSComparisonResult search_compare(Text first, Text second, NSStringCompareOptions options) {
    bool plain = is_plain(first, second, options) && !(options & NSNumericSearch);
    int order = plain ? text_compare(first, second) : compare_folded(first, second, options);
    return ORDER(order, 0);
}

static NSRange find_plain(Text haystack, Text needle, NSStringCompareOptions options) {
    bool backwards = options & NSBackwardsSearch;
    size_t skipped = 0;
    if (options & NSAnchoredSearch && needle.length <= haystack.length) {
        if (backwards) skipped = haystack.length - needle.length;
        haystack = text_slice(haystack, skipped, needle.length);
    }
    size_t found = backwards ? text_find_last(haystack, needle) : text_find(haystack, needle);
    return found == text_absent ? not_found : NSMakeRange(skipped + found, needle.length);
}

// The length of the match that begins at `start`, or 0.
static size_t match_length(Folder *folder, size_t start, Text pattern) {
    if (start > 0 && continues_cluster(folder->text, start)) return 0;
    folder->at = start;
    folder->given = folder->cluster.text.length;
    for (size_t i = 0; i < pattern.length; i++)
        if (folder_next(folder) != text_at(pattern, i)) return 0;
    return folder_between_clusters(folder) ? folder->at - start : 0;
}

static NSRange find_folded(Text haystack, Text needle, NSStringCompareOptions options) {
    SCOPED_BUFFER(pattern);
    SCOPED_FOLDER(folder, needle, options);
    for (int unit; (unit = folder_next(&folder)) != end_of_text;)
        buffer_append_character(&pattern, (uint32_t)unit);
    folder.text = haystack;
    bool backwards = options & NSBackwardsSearch, anchored = options & NSAnchoredSearch;
    size_t candidates = anchored && !backwards ? MIN(haystack.length, 1u) : haystack.length;
    for (size_t i = 0; i < candidates; i++) {
        size_t start = backwards ? haystack.length - 1 - i : i;
        size_t length = match_length(&folder, start, pattern.text);
        if (length == 0) continue;
        bool misplaced = anchored && backwards && start + length != haystack.length;
        return misplaced ? not_found : NSMakeRange(start, length);
    }
    return not_found;
}

NSRange search_find(Text haystack, Text needle, NSStringCompareOptions options) {
    return is_plain(haystack, needle, options) ? find_plain(haystack, needle, options)
                                               : find_folded(haystack, needle, options);
}

// Matches that overlap are chosen differently from each end, so a backward search lists its
// matches before any is replaced.
NSUInteger search_replace(Call call, TextBuffer *result, Text text, NSString *target,
                          NSString *replacement, NSStringCompareOptions options) {
    require_argument(call, target, "target");
    require_argument(call, replacement, "replacement");
    Text needle = TEXT_OF(target), substitute = TEXT_OF(replacement);
    bool backwards = options & NSBackwardsSearch;
    SCOPED_MEMORY NSRange *matches = NULL;
    size_t count = 0, capacity = 0, start = 0, end = text.length;
    do {
        NSRange match = search_find(text_slice(text, start, end - start), needle, options);
        if (match.length == 0) break;
        match.location += start;
        if (count == capacity)
            matches = memory_resize(matches, capacity = memory_grown(capacity, 16), sizeof match);
        matches[count++] = match;
        if (backwards)
            end = match.location;
        else
            start = NSMaxRange(match);
    } while (!(options & NSAnchoredSearch));

    size_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        NSRange match = matches[backwards ? count - 1 - i : i];
        buffer_append(result, text_slice(text, copied, match.location - copied));
        buffer_append(result, substitute);
        copied = NSMaxRange(match);
    }
    buffer_append(result, text_from(text, copied));
    return count;
}
