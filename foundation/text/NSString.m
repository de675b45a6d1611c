// The string cluster's public classes: creation, equality, slicing and editing.
#import "text/format.h"
#import "text/search.h"

@interface NSPlaceholderString : NSString
@end
@interface NSPlaceholderMutableString : NSMutableString
@end

DECLARE_CLASS(NSPlaceholderString);
DECLARE_CLASS(NSPlaceholderMutableString);

static StaticObject placeholder = {CLASS(NSPlaceholderString)};
static StaticObject mutable_placeholder = {CLASS(NSPlaceholderMutableString)};

id string_initialize(NSString *self, Text text) {
    if (self == (id)&placeholder) return string_create(text);
    if (self == (id)&mutable_placeholder) return mutable_string_create(text, 0);
    SCOPED_MEMORY unichar *characters = memory_resize(NULL, text.length, sizeof(unichar));
    text_copy(characters, true, text);
    return [self initWithCharacters:characters length:text.length];
}

static id string_create_of_class(Class cls, Text text) {
    if (cls == CLASS(NSString)) return string_create(text);
    if (cls == CLASS(NSMutableString)) return mutable_string_create(text, 0);
    return string_initialize([cls alloc], text);
}

static inline bool strings_equal(NSString *self, id other) {
    if (self == other) return true;
    TextSpace space;
    Text text;
    if (!string_peek(other, &space, &text)) {
        if (!is_string(other) || [other length] != self.length) return false;
        text = string_text(other, &space);
    }
    return text_equal(TEXT_OF(self), text);
}

@implementation NSString

+ (instancetype)allocWithZone:(NSZone *)zone {
    if (self == CLASS(NSString) || self == CLASS(__NSCFString) ||
        self == CLASS(__NSCFConstantString) || self == CLASS(NSTaggedPointerString))
        return (id)&placeholder;
    if (self == CLASS(NSMutableString) || self == CLASS(__NSCFMutableString))
        return (id)&mutable_placeholder;
    return [super allocWithZone:zone];
}

+ (instancetype)string {
    return returned([[self alloc] init]);
}

+ (instancetype)stringWithString:(NSString *)string {
    return returned([[self alloc] initWithString:string]);
}

+ (instancetype)stringWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    return returned([[self alloc] initWithCharacters:characters length:length]);
}

+ (instancetype)stringWithFormat:(NSString *)format, ... {
    require_argument(THIS_CALL, format, "format");
    SCOPED_BUFFER(buffer);
    APPEND_FORMAT_AND_ARGUMENTS(&buffer, format);
    return objc_autorelease(string_create_of_class(self, buffer.text));
}

- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    if (self != (id)&placeholder) raise_abstract(THIS_CALL);
    if (length) require_argument(THIS_CALL, characters, "characters");
    return string_create(text_wide(characters, length));
}

- (instancetype)initWithString:(NSString *)string {
    require_argument(THIS_CALL, string, "string");
    if (self == (id)&placeholder) return [string copyWithZone:NULL];
    return string_initialize(self, TEXT_OF(string));
}

- (instancetype)initWithFormat:(NSString *)format, ... {
    va_list arguments;
    va_start(arguments, format);
    self = [self initWithFormat:format arguments:arguments];
    va_end(arguments);
    return self;
}

- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)arguments {
    require_argument(THIS_CALL, format, "format");
    SCOPED_BUFFER(buffer);
    format_append_list(&buffer, format, arguments);
    return string_initialize(self, buffer.text);
}

- (NSUInteger)length {
    raise_abstract(THIS_CALL);
}

- (unichar)characterAtIndex:(NSUInteger)index {
    raise_abstract(THIS_CALL);
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    require_range(THIS_CALL, range, self.length);
    TextSpace space;
    Text text;
    if (string_peek(self, &space, &text))
        text_copy(buffer, true, text_slice(text, range.location, range.length));
    else
        for (NSUInteger i = 0; i < range.length; i++)
            buffer[i] = [self characterAtIndex:range.location + i];
}

- (id)copyWithZone:(NSZone *)zone {
    return string_create(TEXT_OF(self));
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return mutable_string_create(TEXT_OF(self), 0);
}

- (NSString *)description {
    return self;
}

- (NSUInteger)hash {
    return text_hash(TEXT_OF(self));
}

- (BOOL)isEqual:(id)other {
    return strings_equal(self, other);
}

- (BOOL)isEqualToString:(NSString *)other {
    return strings_equal(self, other);
}

- (NSString *)substringFromIndex:(NSUInteger)index {
    NSUInteger length = self.length;
    return string_with_text(TEXT_IN_RANGE(NSMakeRange(index, length - MIN(index, length))));
}

- (NSString *)substringToIndex:(NSUInteger)index {
    return string_with_text(TEXT_IN_RANGE(NSMakeRange(0, index)));
}

- (NSString *)substringWithRange:(NSRange)range {
    return string_with_text(TEXT_IN_RANGE(range));
}

- (NSString *)stringByAppendingString:(NSString *)string {
    require_argument(THIS_CALL, string, "string");
    return returned(string_create_joined(TEXT_OF(self), TEXT_OF(string)));
}

- (NSString *)stringByAppendingFormat:(NSString *)format, ... {
    require_argument(THIS_CALL, format, "format");
    SCOPED_BUFFER(piece);
    APPEND_FORMAT_AND_ARGUMENTS(&piece, format);
    return returned(string_create_joined(TEXT_OF(self), piece.text));
}

- (NSString *)stringByReplacingCharactersInRange:(NSRange)range withString:(NSString *)string {
    require_argument(THIS_CALL, string, "string");
    require_range(THIS_CALL, range, self.length);
    SCOPED_BUFFER(result);
    buffer_append(&result, TEXT_OF(self));
    buffer_replace(&result, range, TEXT_OF(string));
    return string_with_text(result.text);
}

- (NSString *)stringByPaddingToLength:(NSUInteger)length
                           withString:(NSString *)padding
                      startingAtIndex:(NSUInteger)index {
    Text text = TEXT_OF(self), pad = TEXT_OF(padding);
    if (length <= text.length) return string_with_text(text_slice(text, 0, length));
    if (index >= pad.length)
        raise_in(THIS_CALL, NSInvalidArgumentException, @"index %lu is outside the padding", index);
    SCOPED_BUFFER(result);
    buffer_reserve(&result, length, false);
    buffer_append(&result, text);
    for (; result.text.length < length; index = 0)
        buffer_append(&result,
                      text_slice(pad, index, MIN(pad.length - index, length - result.text.length)));
    return string_with_text(result.text);
}

@end

@implementation NSMutableString

+ (instancetype)stringWithCapacity:(NSUInteger)capacity {
    return returned(create_with_capacity(self, CLASS(NSMutableString), capacity));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    if (self != (id)&mutable_placeholder) return [super init];
    return mutable_string_create(text_narrow("", 0), capacity);
}

- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    NSString *contents = [NSString stringWithCharacters:characters length:length];
    self = initialize_with_capacity(self, CLASS(NSMutableString), length);
    [self appendString:contents];
    return self;
}

- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string {
    raise_abstract(THIS_CALL);
}

- (void)appendString:(NSString *)string {
    require_argument(THIS_CALL, string, "string");
    [self replaceCharactersInRange:NSMakeRange(self.length, 0) withString:string];
}

- (void)appendFormat:(NSString *)format, ... {
    require_argument(THIS_CALL, format, "format");
    SCOPED_BUFFER(piece);
    APPEND_FORMAT_AND_ARGUMENTS(&piece, format);
    [self appendString:string_with_text(piece.text)];
}

- (void)insertString:(NSString *)string atIndex:(NSUInteger)index {
    [self replaceCharactersInRange:NSMakeRange(index, 0) withString:string];
}

- (void)deleteCharactersInRange:(NSRange)range {
    [self replaceCharactersInRange:range withString:@""];
}

- (void)setString:(NSString *)string {
    [self replaceCharactersInRange:NSMakeRange(0, self.length) withString:string];
}

- (NSUInteger)replaceOccurrencesOfString:(NSString *)target
                              withString:(NSString *)replacement
                                 options:(NSStringCompareOptions)options
                                   range:(NSRange)range {
    SCOPED_BUFFER(result);
    NSUInteger count =
        search_replace(THIS_CALL, &result, TEXT_IN_RANGE(range), target, replacement, options);
    if (count) [self replaceCharactersInRange:range withString:string_with_text(result.text)];
    return count;
}

@end

@implementation NSPlaceholderString

IMMORTAL_METHODS

- (instancetype)init {
    return (id) @"";
}

@end

@implementation NSPlaceholderMutableString

IMMORTAL_METHODS

- (instancetype)init {
    return (id)mutable_string_create(text_narrow("", 0), 0);
}

@end
