// The concrete strings, and access to any string's text.
//
// A tagged string holds up to 8 ASCII characters: its payload is the length in 4 bits, then 7 bits
// for each character, the first one lowest. Longer immutable strings keep their units inline.
#pragma once

#import "support/hash.h"
#import "text/buffer.h"

enum { short_string_limit = 8 };

// The record that clang emits for a literal.
@interface __NSCFConstantString : NSString {
  @package
    int _flags;
    const void *_units;
    long _length;
}
@end

enum { literal_flags_utf16 = 0x7d0 };

@interface __NSCFString : NSString {
  @package
    size_t _length;
    uint32_t _hash; // 0 until computed; threads may race to store the same value
    bool _wide;
    alignas(uint16_t) char _units[]; // followed by a NUL byte
}
@end

@interface __NSCFMutableString : NSMutableString {
  @package
    TextBuffer _buffer;
}
@end

DECLARE_CLASS(NSString);
DECLARE_CLASS(NSMutableString);
DECLARE_CLASS(NSTaggedPointerString);
DECLARE_CLASS(__NSCFConstantString);
DECLARE_CLASS(__NSCFString);
DECLARE_CLASS(__NSCFMutableString);

// Where a tagged string's characters are unpacked, with a NUL after them.
typedef struct {
    uint64_t bytes, terminator;
} TextSpace;

// Spreads the characters to a byte each, the first one lowest.
static inline uint64_t short_string_bytes(NSString *tagged) {
    uint64_t bits = _objc_decodeTaggedPointer(tagged) >> 8;
    bits = (bits & 0x000000000fffffff) | (bits & 0x00fffffff0000000) << 4;
    bits = (bits & 0x00003fff00003fff) | (bits & 0x0fffc0000fffc000) << 2;
    return (bits & 0x007f007f007f007f) | (bits & 0x3f803f803f803f80) << 1;
}

static inline size_t short_string_length(NSString *tagged) {
    return _objc_decodeTaggedPointer(tagged) >> 4 & 15;
}

static inline Text literal_text(__NSCFConstantString *literal) {
    return (Text){literal->_units, (size_t)literal->_length,
                  literal->_flags == literal_flags_utf16};
}

static inline Text inline_text(__NSCFString *string) {
    return (Text){string->_units, string->_length, string->_wide};
}

static inline uint32_t inline_string_known_hash(__NSCFString *string) {
    return __atomic_load_n(&string->_hash, __ATOMIC_RELAXED);
}

// A quick test for the usual case; false leaves the question open.
static inline bool inline_strings_equal(id first, id second) {
    if (stored_class(first) != CLASS(__NSCFString) || stored_class(second) != CLASS(__NSCFString))
        return false;
    Text left = inline_text(first), right = inline_text(second);
    return left.length == right.length && left.wide == right.wide &&
           bytes_equal(left.units, right.units, text_size(left));
}

// Gives the text of one of our own strings; false for nil and for any other object.
__attribute__((always_inline)) static inline bool string_peek(id string, TextSpace *space,
                                                              Text *text) {
    Class cls = stored_class(string);
    if (cls == CLASS(__NSCFConstantString)) {
        *text = literal_text(string);
    } else if (cls == CLASS(__NSCFString)) {
        *text = inline_text(string);
    } else if (has_tag(string, OBJC_TAG_NSString)) {
        *space = (TextSpace){short_string_bytes(string), 0};
        *text = text_narrow((const char *)space, short_string_length(string));
    } else if (cls == CLASS(__NSCFMutableString)) {
        *text = ((__NSCFMutableString *)string)->_buffer.text;
    } else {
        return false;
    }
    return true;
}

// Part of any string, read through its methods into an autoreleased copy.
__NSCFString *string_snapshot(NSString *string, NSRange range);

__attribute__((always_inline)) static inline Text string_text(NSString *string, TextSpace *space) {
    Text text;
    if (LIKELY(string_peek(string, space, &text))) return text;
    return inline_text(string_snapshot(string, NSMakeRange(0, string.length)));
}

Text string_text_in_range(Call call, NSRange range, TextSpace *space);

// The text of a string (empty for nil), valid to the end of the block unless the string changes.
#define TEXT_OF(string) string_text((string), &(TextSpace){})
// The same for a checked range of the receiver.
#define TEXT_IN_RANGE(range) string_text_in_range(THIS_CALL, (range), &(TextSpace){})

NSString *string_create(Text text);
NSString *string_create_joined(Text first, Text second);
NSMutableString *mutable_string_create(Text text, size_t capacity);

static inline NSString *string_with_text(Text text) { return returned(string_create(text)); }

// An immutable string that is in memory, even if short, and left for the caller to fill.
__NSCFString *inline_string_create(size_t length, bool wide);

// Finishes the initialization of a placeholder or of a user's subclass.
id string_initialize(NSString *self, Text text);

NSUInteger text_hash(Text text);

static inline NSUInteger short_text_hash(uint64_t bytes, size_t length) {
    return hash_word(bytes) + length;
}

static inline NSUInteger short_string_hash(NSString *tagged) {
    return short_text_hash(short_string_bytes(tagged), short_string_length(tagged));
}

static inline bool is_string(id object) {
    return has_tag(object, OBJC_TAG_NSString) || [object isKindOfClass:CLASS(NSString)];
}
