// A character set is a block that tests for membership.
#import "text/strings.h"

#include <unictype.h>

typedef bool (^Membership)(UTF32Char character);

@interface __NSCFCharacterSet : NSCharacterSet {
  @package
    Membership _contains;
}
@end

@implementation __NSCFCharacterSet

- (BOOL)longCharacterIsMember:(UTF32Char)character {
    return _contains(character);
}

- (void)dealloc {
    [_contains release];
    [super dealloc];
}

@end

static NSCharacterSet *set_where(Membership contains) {
    __NSCFCharacterSet *set = [__NSCFCharacterSet new];
    set->_contains = [contains copy];
    return returned(set);
}

static NSCharacterSet *set_of_categories(uint32_t mask) {
    return set_where(^(UTF32Char character) {
        return uc_is_general_category_withtable(character, mask);
    });
}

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
    return set_where(^(UTF32Char character) {
        return is_blank(character);
    });
}

+ (NSCharacterSet *)whitespaceAndNewlineCharacterSet {
    return set_where(^bool(UTF32Char character) {
        return is_blank(character) || is_newline(character);
    });
}

+ (NSCharacterSet *)newlineCharacterSet {
    return set_where(^(UTF32Char character) {
        return is_newline(character);
    });
}

+ (NSCharacterSet *)controlCharacterSet {
    return set_of_categories(UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf);
}

+ (NSCharacterSet *)decimalDigitCharacterSet {
    return set_of_categories(UC_CATEGORY_MASK_Nd);
}

+ (NSCharacterSet *)letterCharacterSet {
    return set_of_categories(UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M);
}

+ (NSCharacterSet *)lowercaseLetterCharacterSet {
    return set_of_categories(UC_CATEGORY_MASK_Ll);
}

+ (NSCharacterSet *)uppercaseLetterCharacterSet {
    return set_of_categories(UC_CATEGORY_MASK_Lu | UC_CATEGORY_MASK_Lt);
}

+ (NSCharacterSet *)alphanumericCharacterSet {
    return set_of_categories(UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_N);
}

+ (NSCharacterSet *)punctuationCharacterSet {
    return set_of_categories(UC_CATEGORY_MASK_P);
}

+ (NSCharacterSet *)symbolCharacterSet {
    return set_of_categories(UC_CATEGORY_MASK_S);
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
