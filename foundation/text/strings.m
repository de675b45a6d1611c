// The concrete string classes. They supply storage; NSString's own methods do the work.
#import "text/format.h"

// Clang gives every literal this symbol as its class.
__asm__(".globl __CFConstantStringClassReference\n"
        ".set __CFConstantStringClassReference, \"OBJC_CLASS_$___NSCFConstantString\"");

// Up to 8 ASCII characters as the bytes of a word, the first one lowest.
static inline uint64_t short_text_bytes(Text text) {
    const char *units = text.units;
    if (!text.wide && text.length >= 4) {
        uint32_t head, tail;
        memcpy(&head, units, 4);
        memcpy(&tail, units + text.length - 4, 4);
        return head | (uint64_t)tail << 8 * (text.length - 4);
    }
    uint64_t bytes = 0;
    for (size_t i = 0; i < text.length; i++) bytes |= (uint64_t)text_at(text, i) << 8 * i;
    return bytes;
}

static NSString *short_string_make(uint64_t bytes, size_t length) {
    bytes = (bytes & 0x007f007f007f007f) | (bytes & 0x7f007f007f007f00) >> 1;
    bytes = (bytes & 0x00003fff00003fff) | (bytes & 0x3fff00003fff0000) >> 2;
    bytes = (bytes & 0x000000000fffffff) | (bytes & 0x0fffffff00000000) >> 4;
    return _objc_makeTaggedPointer(OBJC_TAG_NSString, bytes << 4 | length);
}

// The hash of a long string has 32 bits, so that the string has room to remember it.
NSUInteger text_hash(Text text) {
    if (!text_is_ascii(text)) return (uint32_t)hash_bytes(text.units, text_size(text));
    if (text.length <= short_string_limit)
        return short_text_hash(short_text_bytes(text), text.length);
    if (!text.wide) return (uint32_t)hash_bytes(text.units, text.length);
    SCOPED_BUFFER(narrow);
    buffer_append(&narrow, text);
    return (uint32_t)hash_bytes(narrow.text.units, text.length);
}

__NSCFString *inline_string_create(size_t length, bool wide) {
    __NSCFString *string =
        object_create_with_items(CLASS(__NSCFString), length + 1, wide ? sizeof(unichar) : 1);
    string->_length = length;
    string->_wide = wide;
    return string;
}

NSString *string_create(Text text) {
    bool ascii = text_is_ascii(text);
    if (text.length == 0) return @"";
    if (ascii && text.length <= short_string_limit && _objc_taggedPointersEnabled())
        return short_string_make(short_text_bytes(text), text.length);
    __NSCFString *string = inline_string_create(text.length, !ascii);
    if (string->_wide == text.wide)
        copy_bytes(string->_units, text.units, text_size(text));
    else
        text_copy(string->_units, false, text);
    return string;
}

NSString *string_create_joined(Text first, Text second) {
    size_t length = first.length + second.length;
    if (length <= short_string_limit) {
        SCOPED_BUFFER(joined);
        buffer_append(&joined, first);
        buffer_append(&joined, second);
        return string_create(joined.text);
    }
    bool wide = first.wide || second.wide;
    __NSCFString *string = inline_string_create(length, wide);
    text_copy(string->_units, wide, first);
    text_copy(string->_units + (first.length << wide), wide, second);
    return string;
}

__NSCFString *string_snapshot(NSString *string, NSRange range) {
    __NSCFString *snapshot = [inline_string_create(range.length, true) autorelease];
    if (range.length > 0) [string getCharacters:(unichar *)snapshot->_units range:range];
    return snapshot;
}

Text string_text_in_range(Call call, NSRange range, TextSpace *space) {
    NSString *string = call.receiver;
    Text text;
    bool ours = string_peek(string, space, &text);
    require_range(call, range, ours ? text.length : string.length);
    return ours ? text_slice(text, range.location, range.length)
                : inline_text(string_snapshot(string, range));
}

static inline unichar checked_unit(Call call, Text text, NSUInteger index) {
    if (UNLIKELY(index >= text.length))
        raise_in(call, NSRangeException, @"Index %lu out of bounds; string length %zu", index,
                 text.length);
    return text_at(text, index);
}

@interface NSTaggedPointerString : NSString
@end

@implementation NSTaggedPointerString

- (NSUInteger)length {
    return short_string_length(self);
}

- (unichar)characterAtIndex:(NSUInteger)index {
    return checked_unit(THIS_CALL, TEXT_OF(self), index);
}

- (NSUInteger)hash {
    return short_string_hash(self);
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

@end

@implementation __NSCFConstantString

IMMORTAL_METHODS

- (NSUInteger)length {
    return (NSUInteger)_length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    return checked_unit(THIS_CALL, literal_text(self), index);
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

@end

@implementation __NSCFString

- (NSUInteger)length {
    return _length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    return checked_unit(THIS_CALL, inline_text(self), index);
}

- (NSUInteger)hash {
    NSUInteger hash = inline_string_known_hash(self);
    if (hash) return hash;
    hash = text_hash(inline_text(self));
    if (hash <= UINT32_MAX) __atomic_store_n(&_hash, (uint32_t)hash, __ATOMIC_RELAXED);
    return hash;
}

- (id)copyWithZone:(NSZone *)zone {
    return objc_retain(self);
}

@end

@implementation __NSCFMutableString

// A short string never leaves the object's own memory.
NSMutableString *mutable_string_create(Text text, size_t capacity) {
    enum { inline_size = 48 };
    __NSCFMutableString *string =
        object_create_with_items(CLASS(__NSCFMutableString), inline_size, 1);
    string->_buffer = buffer_over(&string->_buffer + 1, inline_size);
    if (capacity > inline_size) buffer_reserve(&string->_buffer, memory_hint(capacity), false);
    buffer_append(&string->_buffer, text);
    return string;
}

- (void)dealloc {
    buffer_free(&_buffer);
    [super dealloc];
}

- (NSUInteger)length {
    return _buffer.text.length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    return checked_unit(THIS_CALL, _buffer.text, index);
}

- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string {
    require_argument(THIS_CALL, string, "string");
    Text text = TEXT_OF(string == self ? [[self copy] autorelease] : string);
    require_range(THIS_CALL, range, _buffer.text.length);
    if (range.length == _buffer.text.length) {
        _buffer.text = text_narrow(_buffer.text.units, 0);
        range.length = 0;
    }
    buffer_replace(&_buffer, range, text);
}

- (void)appendString:(NSString *)string {
    TextSpace space;
    Text text;
    if (LIKELY(string != self && string_peek(string, &space, &text)))
        buffer_append(&_buffer, text);
    else
        [super appendString:string];
}

// Formatting goes through a buffer of its own: an argument may be the receiver, or may throw.
- (void)appendFormat:(NSString *)format, ... {
    require_argument(THIS_CALL, format, "format");
    SCOPED_BUFFER(piece);
    APPEND_FORMAT_AND_ARGUMENTS(&piece, format);
    buffer_append(&_buffer, piece.text);
}

@end
