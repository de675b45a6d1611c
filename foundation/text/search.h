// Comparing and searching text under NSStringCompareOptions.
#pragma once

#import "text/strings.h"

NSComparisonResult search_compare(Text first, Text second, NSStringCompareOptions options);

// The match's range, or {NSNotFound, 0}.
NSRange search_find(Text haystack, Text needle, NSStringCompareOptions options);

// Appends the text with every match replaced, and returns how many there were.
NSUInteger search_replace(Call call, TextBuffer *result, Text text, NSString *target,
                          NSString *replacement, NSStringCompareOptions options);
