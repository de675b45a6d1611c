// Strings work a unit at a time where they can. This checks them against the Unicode library given
// the whole text: for single characters, and for seeded mixtures of the awkward ones.
// runtime: foundation
// arc: yes
// link: -lunistring
#import <Foundation/Foundation.h>

#include "test.h"
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>

enum { room = 256 };

static uint64_t seed = 1;

// The result of a library call on a string's `units` and `count`, into `out` and `&length`.
#define BY_LIBRARY(string, call)                                                                   \
    ({                                                                                             \
        unichar units[room], out[room];                                                            \
        size_t count = (string).length, length = room;                                             \
        [(string) getCharacters:units range:NSMakeRange(0, count)];                                \
        CHECK((call) == out);                                                                      \
        [NSString stringWithCharacters:out length:length];                                         \
    })

static NSString *normalized(NSString *text, uninorm_t form) {
    return BY_LIBRARY(text, u16_normalize(form, units, count, out, &length));
}

static NSString *folded(NSString *text) {
    return BY_LIBRARY(text, u16_casefold(units, count, NULL, UNINORM_NFD, out, &length));
}

static void check_text(NSString *text) {
    NSString *upper = BY_LIBRARY(text, u16_toupper(units, count, NULL, NULL, out, &length));
    NSString *lower = BY_LIBRARY(text, u16_tolower(units, count, NULL, NULL, out, &length));
    CHECK([text.uppercaseString isEqual:upper] && [text.lowercaseString isEqual:lower]);
    NSString *decomposed = normalized(text, UNINORM_NFD);
    CHECK([text.decomposedStringWithCanonicalMapping isEqual:decomposed]);
    CHECK([text.precomposedStringWithCanonicalMapping isEqual:normalized(text, UNINORM_NFC)]);
    CHECK([text.decomposedStringWithCompatibilityMapping isEqual:normalized(text, UNINORM_NFKD)]);
    CHECK([text.precomposedStringWithCompatibilityMapping isEqual:normalized(text, UNINORM_NFKC)]);
    CHECK([decomposed.precomposedStringWithCanonicalMapping isEqual:normalized(text, UNINORM_NFC)]);
    CHECK_EQ([text compare:decomposed], NSOrderedSame);
    CHECK_EQ([text caseInsensitiveCompare:folded(text)], NSOrderedSame);
}

// Every unit is tried but in the long uniform blocks of ideographs, syllables and private use.
static void single_characters(void) {
    for (unsigned unit = 0; unit <= 0xffff;
         unit += unit < 0x3400 || unit >= 0xf900 ? 1 : 1 + random_below(&seed, 50)) {
        if (unit >= 0xd800 && unit < 0xe000) continue;
        @autoreleasepool {
            NSString *text = [NSString stringWithFormat:@"中%C文", (unichar)unit];
            check_text(text);
            CHECK([[@"é, " stringByAppendingString:text] rangeOfString:folded(text)
                                                               options:NSCaseInsensitiveSearch]
                      .location == 3);
            CHECK_EQ([NSCharacterSet.punctuationCharacterSet characterIsMember:(unichar)unit],
                     uc_is_general_category(unit, UC_CATEGORY_P));
            bool is_found = [text rangeOfCharacterFromSet:NSCharacterSet.symbolCharacterSet].length;
            CHECK_EQ(is_found, uc_is_general_category(unit, UC_CATEGORY_S));
            if (!uc_is_property_cased(unit)) continue;
            NSString *word = [text substringFromIndex:1];
            CHECK([word.capitalizedString
                isEqual:BY_LIBRARY(word, u16_totitle(units, count, NULL, NULL, out, &length))]);
        }
    }
}

static void mixtures(void) {
    NSArray *pieces =
        [@"a|B| |'|é|ß|İ|ŉ|ǅ|Σ|ς|ᾳ|я|\u0301|\u0323|\u0308|한|하|\u1112|\u1161|\u11ab|か|"
         @"\u3099|ｶ|ﾞ|ﬁ|\u0b47|\u0b3e|\u212b|𐐨|😀|\u200d" componentsSeparatedByString:@"|"];
    for (int round = 0; round < 5000; round++) {
        @autoreleasepool {
            NSMutableString *text = [NSMutableString string];
            for (uint32_t left = 1 + random_below(&seed, 8); left > 0; left--)
                [text appendString:pieces[random_below(&seed, (uint32_t)pieces.count)]];
            check_text(text);
        }
    }
}

int main(void) {
    @autoreleasepool {
        single_characters();
        mixtures();
        puts(@"ǆ ßß ΟΔΟΣ 𐐨𐐀 l'ÉTÉ e\u0301A".capitalizedString.UTF8String);
        // expect: ǅ Ssß Οδος 𐐀𐐨 L'été Éa
    }
}
