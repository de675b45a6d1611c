// Comparison and search see text folded: decomposed, and without case or diacritics if so asked.
//
// Folding goes a cluster at a time (a character with the marks that follow it), so the work is in
// proportion to the text that is examined. A match begins and ends between clusters.
#import "text/search.h"
#import "text/unicode.h"

#include <unicase.h>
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
    (name).cluster = buffer_over((name).storage, sizeof(name).storage);                            \
    (name).cluster.text.wide = true

static inline bool continues_cluster(Text text, size_t at) {
    unsigned unit = text_peek(text, at);
    if (unit < first_mark) return false;
    if (!unit_is_surrogate(unit)) return unit_form(unit).continues_cluster;
    return text_splits_pair(text, at) || character_continues_cluster(text_next(text, &at));
}

static unsigned fold_ascii(unsigned unit, NSStringCompareOptions options) {
    return options & NSCaseInsensitiveSearch && unit - 'A' < 26 ? unit | 0x20 : unit;
}

static inline bool keeps_form(NSStringCompareOptions options) {
    return options & NSLiteralSearch && !(options & NSDiacriticInsensitiveSearch);
}

static void fold_cluster(TextBuffer *folded, Text cluster, NSStringCompareOptions options) {
    uninorm_t form = keeps_form(options) ? NULL : UNINORM_NFD;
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
        if (!(options & NSDiacriticInsensitiveSearch && character_is_diacritic(character)))
            buffer_append_character(folded, character);
    }
}

typedef struct {
    uint64_t units; // the first one lowest
    size_t count;
} Folded;

// Folds a cluster of one unit without the library's general machinery; to no units if it cannot.
__attribute__((always_inline)) static inline Folded fold_unit(unsigned unit,
                                                              NSStringCompareOptions options) {
    if (unit < 0x80) return (Folded){fold_ascii(unit, options), 1};
    UnitForm form = unit_form(unit);
    Folded folded = {};
    for (size_t i = 0; i < (keeps_form(options) ? 1 : form.part_count); i++) {
        uint16_t part = keeps_form(options) ? unit : form.parts[i];
        if (options & NSCaseInsensitiveSearch) {
            if (!unit_case(part).folds_simply) return (Folded){};
            part = unit_case(part).folded;
        }
        if (!(options & NSDiacriticInsensitiveSearch && unit_form(part).is_diacritic))
            folded.units |= (uint64_t)part << 16 * folded.count++;
    }
    return folded;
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
        folder->cluster.text.length = folder->given = 0;
        Text cluster = text_slice(text, start, folder->at - start);
        Folded folded = cluster.length == 1 ? fold_unit(unit, folder->options) : (Folded){};
        if (folded.count > 1) {
            uint64_t rest = folded.units >> 16;
            buffer_append(&folder->cluster, text_wide((const uint16_t *)&rest, folded.count - 1));
        }
        if (folded.count > 0) return (uint16_t)folded.units;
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

// How much of the two texts is alike without folding anything but ASCII, back to a point at which
// neither is inside a cluster or a number.
static size_t alike_length(Text first, Text second, NSStringCompareOptions options) {
    size_t at = 0, limit = MIN(first.length, second.length);
    for (; at < limit; at++) {
        unsigned left = text_at(first, at), right = text_at(second, at);
        if (left != right && fold_ascii(left, options) != fold_ascii(right, options)) break;
    }
    while (at > 0 && (continues_cluster(first, at) || continues_cluster(second, at) ||
                      (options & NSNumericSearch && unit_is_digit(text_at(first, at - 1)))))
        at--;
    return at;
}

static int compare_ascii_ignoring_case(const uint8_t *first, const uint8_t *second, size_t length) {
    int order = 0;
    for (size_t i = 0; i < length && order == 0; i++)
        if (first[i] != second[i])
            order = (int)fold_ascii(first[i], NSCaseInsensitiveSearch) -
                    (int)fold_ascii(second[i], NSCaseInsensitiveSearch);
    return order;
}

static int compare_folded(Text first, Text second, NSStringCompareOptions options) {
    if (!first.wide && !second.wide && !(options & NSNumericSearch))
        return compare_ascii_ignoring_case(first.units, second.units,
                                           MIN(first.length, second.length))
                   ?: (int)ORDER(first.length, second.length);
    size_t alike = alike_length(first, second, options);
    SCOPED_FOLDER(left, text_from(first, alike), options);
    SCOPED_FOLDER(right, text_from(second, alike), options);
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

// A folded needle, prepared for Knuth-Morris-Pratt matching against a stream of folded units.
typedef struct {
    Text units;
    size_t *borders; // for each prefix, how much of its start is also its end, short of all
    size_t *origins; // for the latest units of the stream, the cluster that each began, if any
} Pattern;

static inline size_t pattern_advance(const Pattern *pattern, size_t matched, int unit) {
    while (matched > 0 &&
           (matched == pattern->units.length || text_at(pattern->units, matched) != unit))
        matched = pattern->borders[matched - 1];
    return matched + (text_at(pattern->units, matched) == unit);
}

// Skips what cannot begin a match and is quickly folded.
static void skip_unlike(Folder *folder, unsigned first) {
    Text text = folder->text;
    NSStringCompareOptions options = folder->options;
    size_t at = folder->at;
    for (; at < text.length; at++) {
        unsigned unit = text_at(text, at);
        Folded folded = fold_unit(unit, options);
        if (folded.count == 0 || (uint16_t)folded.units == first) break;
        if (unit >= first_mark && unit_form(unit).continues_cluster) break;
    }
    folder->at = at - (at > folder->at && continues_cluster(folder->text, at));
}

// The first match from the folder's position on; or the last, when searching backwards.
static NSRange scan(Folder *folder, const Pattern *pattern) {
    NSRange found = not_found;
    for (size_t matched = 0, slot = 0, length = pattern->units.length;;) {
        bool begins_cluster = folder_between_clusters(folder);
        if (begins_cluster && matched == 0) skip_unlike(folder, text_at(pattern->units, 0));
        pattern->origins[slot] = begins_cluster ? folder->at : text_absent;
        if (++slot == length) slot = 0;
        int unit = folder_next(folder);
        if (unit == end_of_text) return found;
        matched = pattern_advance(pattern, matched, unit);
        size_t start = pattern->origins[slot];
        if (matched < length || start == text_absent || !folder_between_clusters(folder)) continue;
        found = NSMakeRange(start, folder->at - start);
        if (!(folder->options & NSBackwardsSearch)) return found;
    }
}

// Scans ever longer tails of the text, so that the work depends on how far back the match is.
static NSRange scan_backwards(Folder *folder, const Pattern *pattern) {
    size_t end = folder->text.length;
    for (size_t tail = 2 * pattern->units.length + 16;; tail *= 2) {
        size_t start = end - MIN(tail, end);
        while (start > 0 && continues_cluster(folder->text, start)) start--;
        folder->at = start;
        NSRange found = scan(folder, pattern);
        if (found.length > 0 || start == 0) return found;
    }
}

static NSRange match_start(Folder *folder, Text units) {
    for (size_t i = 0; i < units.length; i++)
        if (folder_next(folder) != text_at(units, i)) return not_found;
    return folder_between_clusters(folder) ? NSMakeRange(0, folder->at) : not_found;
}

static NSRange find_folded(Text haystack, Text needle, NSStringCompareOptions options) {
    SCOPED_BUFFER(folded);
    SCOPED_FOLDER(folder, needle, options);
    for (int unit; (unit = folder_next(&folder)) != end_of_text;)
        buffer_append_character(&folded, (uint32_t)unit);
    size_t length = folded.text.length;
    if (length == 0) return not_found;
    folder.text = haystack;
    folder.at = 0;
    bool backwards = options & NSBackwardsSearch, anchored = options & NSAnchoredSearch;
    if (anchored && !backwards) return match_start(&folder, folded.text);

    enum { usual_length = 32 };
    size_t usual[2 * usual_length];
    SCOPED_MEMORY size_t *large =
        length > usual_length ? memory_resize(NULL, length, 2 * sizeof *large) : NULL;
    Pattern pattern = {folded.text, large ?: usual, (large ?: usual) + length};
    pattern.borders[0] = 0;
    for (size_t i = 1; i < length; i++)
        pattern.borders[i] =
            pattern_advance(&pattern, pattern.borders[i - 1], text_at(folded.text, i));
    memset(pattern.origins, 0, length * sizeof *pattern.origins);
    NSRange found = backwards ? scan_backwards(&folder, &pattern) : scan(&folder, &pattern);
    return anchored && NSMaxRange(found) != haystack.length ? not_found : found;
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
