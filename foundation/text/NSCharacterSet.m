// Character sets. The standard ones are made at first use, and never freed.
#import "text/character_set.h"
#import "text/strings.h"

#include <unictype.h>

typedef bool (^Membership)(UTF32Char character);

@implementation __NSCFCharacterSet

- (BOOL)longCharacterIsMember:(UTF32Char)character {
    bool is_member = _contains(character);
    if (character <= 0x10ffff)
        __atomic_store_n(&_answers[character % character_cache_size],
                         (character + 1) << 1 | is_member, __ATOMIC_RELAXED);
    return is_member;
}

- (void)dealloc {
    [_contains release];
    [super dealloc];
}

@end

static NSCharacterSet *set_create(Membership contains) {
    __NSCFCharacterSet *set = [__NSCFCharacterSet new];
    set->_contains = [contains copy];
    return set;
}

static NSCharacterSet *set_where(Membership contains) { return returned(set_create(contains)); }

// The body of a method that returns the one set of each `character` for which a test holds.
#define STANDARD_SET(test)                                                                         \
    static NSCharacterSet *set;                                                                    \
    static dispatch_once_t once;                                                                   \
    dispatch_once(&once, ^{                                                                        \
        set = set_create(^bool(UTF32Char character) {                                              \
            return test;                                                                           \
        });                                                                                        \
    });                                                                                            \
    return set

#define SET_OF_CATEGORIES(mask) STANDARD_SET(uc_is_general_category_withtable(character, mask))

static bool is_blank(UTF32Char character) {
    if (character < 0x80) return character == ' ' || character == '\t';
    return character == 0x200b || uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Zs);
}

static bool is_newline(UTF32Char character) {
    return character - '\n' < 4 || character == 0x85 || character == 0x2028 || character == 0x2029;
}

static int compare_characters(const void *first, const void *second) {
    return (int)ORDER(*(const UTF32Char *)first, *(const UTF32Char *)second);
}

@implementation NSCharacterSet

+ (NSCharacterSet *)whitespaceCharacterSet {
    STANDARD_SET(is_blank(character));
}

+ (NSCharacterSet *)whitespaceAndNewlineCharacterSet {
    STANDARD_SET(is_blank(character) || is_newline(character));
}

+ (NSCharacterSet *)newlineCharacterSet {
    STANDARD_SET(is_newline(character));
}

+ (NSCharacterSet *)controlCharacterSet {
    SET_OF_CATEGORIES(UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf);
}

+ (NSCharacterSet *)decimalDigitCharacterSet {
    SET_OF_CATEGORIES(UC_CATEGORY_MASK_Nd);
}

+ (NSCharacterSet *)letterCharacterSet {
    SET_OF_CATEGORIES(UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M);
}

+ (NSCharacterSet *)lowercaseLetterCharacterSet {
    SET_OF_CATEGORIES(UC_CATEGORY_MASK_Ll);
}

+ (NSCharacterSet *)uppercaseLetterCharacterSet {
    SET_OF_CATEGORIES(UC_CATEGORY_MASK_Lu | UC_CATEGORY_MASK_Lt);
}

+ (NSCharacterSet *)alphanumericCharacterSet {
    SET_OF_CATEGORIES(UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_N);
}

+ (NSCharacterSet *)punctuationCharacterSet {
    SET_OF_CATEGORIES(UC_CATEGORY_MASK_P);
}

+ (NSCharacterSet *)symbolCharacterSet {
    SET_OF_CATEGORIES(UC_CATEGORY_MASK_S);
}

+ (NSCharacterSet *)characterSetWithCharactersInString:(NSString *)string {
    require_argument(THIS_CALL, string, "string");
    Text text = TEXT_OF(string);
    NSMutableData *storage = [NSMutableData dataWithLength:(text.length + 1) * sizeof(UTF32Char)];
    UTF32Char *members = storage.mutableBytes;
    size_t count = 0;
    for (size_t at = 0; at < text.length;) members[count++] = text_next(text, &at);
    qsort(members, count, sizeof *members, compare_characters);
    return set_where(^bool(UTF32Char character) {
        return bsearch(&character, storage.bytes, count, sizeof character, compare_characters);
    });
}

+ (NSCharacterSet *)characterSetWithRange:(NSRange)range {
    return set_where(^bool(UTF32Char character) {
        return NSLocationInRange(character, range);
    });
}

- (NSCharacterSet *)invertedSet {
    return set_where(^bool(UTF32Char character) {
        return ![self longCharacterIsMember:character];
    });
}

- (BOOL)characterIsMember:(unichar)character {
    return [self longCharacterIsMember:character];
}

- (BOOL)longCharacterIsMember:(UTF32Char)character {
    raise_abstract(THIS_CALL);
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

@end
