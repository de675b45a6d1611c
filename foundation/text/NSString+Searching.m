// Comparing, searching, splitting, trimming and replacing.
#import "text/character_set.h"
#import "text/search.h"

static NSComparisonResult compare(NSString *self, NSString *other, NSStringCompareOptions options) {
    return other ? search_compare(TEXT_OF(self), TEXT_OF(other), options) : NSOrderedDescending;
}

static NSRange offset_match(NSRange match, NSUInteger offset) {
    if (match.length > 0) match.location += offset;
    return match;
}

static inline NSRange find_member(Text text, NSCharacterSet *set, NSStringCompareOptions options) {
    bool backwards = options & NSBackwardsSearch;
    size_t at = backwards ? text.length : 0, end = text.length - at;
    while (at != end) {
        size_t from = at;
        uint32_t character = backwards ? text_previous(text, &at) : text_next(text, &at);
        if (character_set_contains(set, character))
            return NSMakeRange(MIN(from, at), backwards ? from - at : at - from);
        if (options & NSAnchoredSearch) break;
    }
    return NSMakeRange(NSNotFound, 0);
}

static NSArray *split(Text text, NSRange(NS_NOESCAPE ^ find_separator)(Text rest)) {
    NSMutableArray *pieces = [NSMutableArray array];
    for (;;) {
        NSRange separator = find_separator(text);
        bool last = separator.length == 0;
        SCOPED_OBJECT id piece =
            string_create(last ? text : text_slice(text, 0, separator.location));
        [pieces addObject:piece];
        if (last) return pieces;
        text = text_from(text, NSMaxRange(separator));
    }
}

@implementation NSString (NSStringSearching)

- (NSComparisonResult)compare:(NSString *)other {
    if (!is_tagged(self) || !has_tag(other, OBJC_TAG_NSString)) return compare(self, other, 0);
    uint64_t first = __builtin_bswap64(short_string_bytes(self));
    uint64_t second = __builtin_bswap64(short_string_bytes(other));
    if (first != second) return ORDER(first, second);
    return ORDER(short_string_length(self), short_string_length(other));
}

- (NSComparisonResult)compare:(NSString *)other options:(NSStringCompareOptions)options {
    return compare(self, other, options);
}

- (NSComparisonResult)compare:(NSString *)other
                      options:(NSStringCompareOptions)options
                        range:(NSRange)range {
    Text text = TEXT_IN_RANGE(range);
    return other ? search_compare(text, TEXT_OF(other), options) : NSOrderedDescending;
}

- (NSComparisonResult)caseInsensitiveCompare:(NSString *)other {
    return compare(self, other, NSCaseInsensitiveSearch);
}

- (BOOL)hasPrefix:(NSString *)prefix {
    require_argument(THIS_CALL, prefix, "prefix");
    Text text = TEXT_OF(self), part = TEXT_OF(prefix);
    return part.length > 0 && part.length <= text.length &&
           text_equal(text_slice(text, 0, part.length), part);
}

- (BOOL)hasSuffix:(NSString *)suffix {
    require_argument(THIS_CALL, suffix, "suffix");
    Text text = TEXT_OF(self), part = TEXT_OF(suffix);
    return part.length > 0 && part.length <= text.length &&
           text_equal(text_from(text, text.length - part.length), part);
}

- (BOOL)containsString:(NSString *)string {
    return [self rangeOfString:string options:0].length > 0;
}

- (NSRange)rangeOfString:(NSString *)string {
    return [self rangeOfString:string options:0];
}

- (NSRange)rangeOfString:(NSString *)string options:(NSStringCompareOptions)options {
    require_argument(THIS_CALL, string, "string");
    return search_find(TEXT_OF(self), TEXT_OF(string), options);
}

- (NSRange)rangeOfString:(NSString *)string
                 options:(NSStringCompareOptions)options
                   range:(NSRange)range {
    require_argument(THIS_CALL, string, "string");
    return offset_match(search_find(TEXT_IN_RANGE(range), TEXT_OF(string), options),
                        range.location);
}

- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set {
    return [self rangeOfCharacterFromSet:set options:0];
}

- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set options:(NSStringCompareOptions)options {
    return [self rangeOfCharacterFromSet:set options:options range:NSMakeRange(0, self.length)];
}

- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set
                           options:(NSStringCompareOptions)options
                             range:(NSRange)range {
    require_argument(THIS_CALL, set, "character set");
    return offset_match(find_member(TEXT_IN_RANGE(range), set, options), range.location);
}

- (NSArray<NSString *> *)componentsSeparatedByString:(NSString *)separator {
    require_argument(THIS_CALL, separator, "separator");
    Text needle = TEXT_OF(separator);
    return split(TEXT_OF(self), ^(Text rest) {
        return search_find(rest, needle, NSLiteralSearch);
    });
}

- (NSArray<NSString *> *)componentsSeparatedByCharactersInSet:(NSCharacterSet *)separators {
    require_argument(THIS_CALL, separators, "character set");
    return split(TEXT_OF(self), ^(Text rest) {
        return find_member(rest, separators, 0);
    });
}

- (NSString *)stringByTrimmingCharactersInSet:(NSCharacterSet *)set {
    require_argument(THIS_CALL, set, "character set");
    Text text = TEXT_OF(self);
    NSRange edge;
    while ((edge = find_member(text, set, NSAnchoredSearch)).length > 0)
        text = text_from(text, edge.length);
    while ((edge = find_member(text, set, NSAnchoredSearch | NSBackwardsSearch)).length > 0)
        text.length -= edge.length;
    return string_with_text(text);
}

- (NSString *)stringByReplacingOccurrencesOfString:(NSString *)target
                                        withString:(NSString *)replacement {
    return [self stringByReplacingOccurrencesOfString:target
                                           withString:replacement
                                              options:0
                                                range:NSMakeRange(0, self.length)];
}

- (NSString *)stringByReplacingOccurrencesOfString:(NSString *)target
                                        withString:(NSString *)replacement
                                           options:(NSStringCompareOptions)options
                                             range:(NSRange)range {
    Text text = TEXT_OF(self);
    require_range(THIS_CALL, range, text.length);
    SCOPED_BUFFER(result);
    buffer_append(&result, text_slice(text, 0, range.location));
    search_replace(THIS_CALL, &result, text_slice(text, range.location, range.length), target,
                   replacement, options);
    buffer_append(&result, text_from(text, NSMaxRange(range)));
    return string_with_text(result.text);
}

@end
