// Strings from and to bytes, and strings as numbers.
#import "text/format.h"

#include <stdckdint.h>
#include <unictype.h>

static bool is_known(NSStringEncoding encoding) {
    return encoding == NSUTF8StringEncoding || encoding == NSASCIIStringEncoding ||
           encoding == NSISOLatin1StringEncoding;
}

// Creates the string, or gives up the receiver and returns nil.
static id initialize_by_decoding(NSString *self, Text bytes, NSStringEncoding encoding) {
    if (is_known(encoding) && text_is_below(bytes, 0x80)) return string_initialize(self, bytes);
    SCOPED_BUFFER(decoded);
    bool valid = encoding == NSISOLatin1StringEncoding;
    if (valid) {
        text_copy(buffer_reserve(&decoded, bytes.length, true), true, bytes);
        decoded.text.length = bytes.length;
    } else if (encoding == NSUTF8StringEncoding) {
        bool has_mark = bytes.length >= 3 && memcmp(bytes.units, "\xef\xbb\xbf", 3) == 0;
        if (has_mark) bytes = text_from(bytes, 3);
        valid = buffer_append_utf8(&decoded, bytes.units, bytes.length);
    }
    if (valid) return string_initialize(self, decoded.text);
    [self release];
    return nil;
}

// text_absent if the encoding cannot hold the text.
static size_t encoded_size(Text text, NSStringEncoding encoding) {
    if (!is_known(encoding)) return text_absent;
    if (!text.wide) return text.length;
    if (encoding == NSUTF8StringEncoding) return text_utf8_size(text);
    bool fits = text_is_below(text, encoding == NSASCIIStringEncoding ? 0x80 : 0x100);
    return fits ? text.length : text_absent;
}

static void write_encoded(char *bytes, size_t size, Text text) {
    if (size == text.length)
        text_copy(bytes, false, text);
    else
        text_write_utf8(bytes, text);
}

// The bytes belong to the string if it is immutable and ASCII, and otherwise to the pool.
static const char *c_string(NSString *self, NSStringEncoding encoding) {
    Text text = TEXT_OF(self);
    size_t size = encoded_size(text, encoding);
    if (size == text_absent) return NULL;
    Class cls = stored_class(self);
    if (!text.wide && (cls == CLASS(__NSCFString) || cls == CLASS(__NSCFConstantString)))
        return text.units;
    __NSCFString *holder = [inline_string_create(size, false) autorelease];
    write_encoded(holder->_units, size, text);
    return holder->_units;
}

static size_t skip_space(Text text) {
    size_t at = 0;
    while (!unit_is_digit(text_peek(text, at)) && uc_is_property_white_space(text_peek(text, at)))
        at++;
    return at;
}

static bool is_sign(unsigned unit) { return unit == '+' || unit == '-'; }

static size_t skip_digits(Text text, size_t at) {
    while (unit_is_digit(text_peek(text, at))) at++;
    return at;
}

// Takes the decimal digits of any script.
static long long parse_integer(Text text) {
    size_t at = skip_space(text);
    bool negative = text_peek(text, at) == '-';
    at += is_sign(text_peek(text, at));
    long long value = 0;
    while (at < text.length) {
        uint32_t character = text_next(text, &at);
        int digit = unit_is_digit(character) ? (int)character - '0' : uc_decimal_value(character);
        if (digit < 0) break;
        if (ckd_mul(&value, value, 10) || ckd_add(&value, value, negative ? -digit : digit))
            return negative ? LLONG_MIN : LLONG_MAX;
    }
    return value;
}

// strtod sees only the decimal number, since it would also take "inf", "nan" and hexadecimal.
static double parse_real(Text text) {
    size_t start = skip_space(text);
    size_t end = skip_digits(text, start + is_sign(text_peek(text, start)));
    if (text_peek(text, end) == '.') end = skip_digits(text, end + 1);
    if ((text_peek(text, end) | 0x20) == 'e')
        end = skip_digits(text, end + 1 + is_sign(text_peek(text, end + 1)));
    SCOPED_BUFFER(number);
    buffer_append(&number, text_slice(text, start, end - start));
    buffer_append_literal(&number, "\0");
    return strtod_l(number.text.units, NULL, c_locale());
}

@implementation NSString (NSStringConversion)

+ (instancetype)stringWithUTF8String:(const char *)bytes {
    return returned([[self alloc] initWithUTF8String:bytes]);
}

+ (instancetype)stringWithCString:(const char *)bytes encoding:(NSStringEncoding)encoding {
    return returned([[self alloc] initWithCString:bytes encoding:encoding]);
}

- (instancetype)initWithUTF8String:(const char *)bytes {
    require_argument(THIS_CALL, bytes, "C string");
    return initialize_by_decoding(self, text_narrow(bytes, strlen(bytes)), NSUTF8StringEncoding);
}

- (instancetype)initWithCString:(const char *)bytes encoding:(NSStringEncoding)encoding {
    require_argument(THIS_CALL, bytes, "C string");
    return initialize_by_decoding(self, text_narrow(bytes, strlen(bytes)), encoding);
}

- (instancetype)initWithData:(NSData *)data encoding:(NSStringEncoding)encoding {
    return [self initWithBytes:data.bytes length:data.length encoding:encoding];
}

- (instancetype)initWithBytes:(const void *)bytes
                       length:(NSUInteger)length
                     encoding:(NSStringEncoding)encoding {
    if (length) require_argument(THIS_CALL, bytes, "bytes");
    return initialize_by_decoding(self, text_narrow(length ? bytes : "", length), encoding);
}

- (const char *)UTF8String {
    return c_string(self, NSUTF8StringEncoding);
}

- (const char *)cStringUsingEncoding:(NSStringEncoding)encoding {
    return c_string(self, encoding);
}

- (BOOL)getCString:(char *)buffer maxLength:(NSUInteger)room encoding:(NSStringEncoding)encoding {
    Text text = TEXT_OF(self);
    size_t size = encoded_size(text, encoding);
    if (size >= room) return NO;
    write_encoded(buffer, size, text);
    buffer[size] = '\0';
    return YES;
}

- (NSData *)dataUsingEncoding:(NSStringEncoding)encoding {
    Text text = TEXT_OF(self);
    size_t size = encoded_size(text, encoding);
    if (size == text_absent) return nil;
    char *bytes = memory_resize(NULL, size, 1);
    write_encoded(bytes, size, text);
    return [NSData dataWithBytesNoCopy:bytes length:size];
}

- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
    size_t size = encoded_size(TEXT_OF(self), encoding);
    return size == text_absent ? 0 : size;
}

- (BOOL)canBeConvertedToEncoding:(NSStringEncoding)encoding {
    return encoded_size(TEXT_OF(self), encoding) != text_absent;
}

- (int)intValue {
    return (int)MAX(MIN(parse_integer(TEXT_OF(self)), INT_MAX), INT_MIN);
}

- (NSInteger)integerValue {
    return parse_integer(TEXT_OF(self));
}

- (long long)longLongValue {
    return parse_integer(TEXT_OF(self));
}

- (float)floatValue {
    return (float)parse_real(TEXT_OF(self));
}

- (double)doubleValue {
    return parse_real(TEXT_OF(self));
}

- (BOOL)boolValue {
    Text text = TEXT_OF(self);
    size_t at = skip_space(text);
    unsigned letter = text_peek(text, at) | 0x20u;
    return letter == 'y' || letter == 't' || parse_integer(text) != 0;
}

@end
