// The numeric conversions. Integers and everyday %f are rendered here, exactly as printf would;
// other floating-point forms go to printf itself.
#import "text/format.h"

enum { digits_room = 72 };

// Digits are written backwards from the end of a scratch array; each call returns the new start.
static inline char *write_decimal(char *end, uint64_t value) {
#define TENS(tens)                                                                                 \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"
    static const char pairs[] = TENS("0") TENS("1") TENS("2") TENS("3") TENS("4") TENS("5")
        TENS("6") TENS("7") TENS("8") TENS("9");
    for (; value >= 100; value /= 100) memcpy(end -= 2, &pairs[value % 100 * 2], 2);
    if (value >= 10) return memcpy(end - 2, &pairs[value * 2], 2);
    *--end = (char)('0' + value);
    return end;
}

static const uint64_t powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                         1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                         1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

// 1233 / 4096 is close enough to the logarithm of 2.
static inline size_t decimal_length(uint64_t value) {
    size_t estimate = (size_t)(64 - __builtin_clzl(value | 1)) * 1233 >> 12;
    return estimate + ((value | 1) >= powers_of_ten[estimate]);
}

static char *write_binary_digits(char *end, uint64_t value, unsigned bits, bool capitals) {
    const char *alphabet = capitals ? "0123456789ABCDEF" : "0123456789abcdef";
    do *--end = alphabet[value & ((1u << bits) - 1)];
    while (value >>= bits);
    return end;
}

static Text sign_prefix(const Directive *directive, bool negative) {
    if (negative) return text_narrow("-", 1);
    if (directive->flags & flag_plus) return text_narrow("+", 1);
    return text_narrow(" ", directive->flags & flag_space ? 1 : 0);
}

__attribute__((always_inline)) static inline void
append_padded(TextBuffer *buffer, const Directive *directive, Text prefix, size_t zeros,
              Text digits, bool may_pad_with_zeros) {
    size_t length = prefix.length + zeros + digits.length;
    size_t padding = (size_t)directive->width > length ? (size_t)directive->width - length : 0;
    bool left = directive->flags & flag_left;
    if (!left && may_pad_with_zeros && directive->flags & flag_zero) {
        zeros += padding;
        padding = 0;
    }
    if (padding && !left) buffer_append_repeated(buffer, ' ', padding);
    if (prefix.length) buffer_append(buffer, prefix);
    if (zeros) buffer_append_repeated(buffer, '0', zeros);
    buffer_append(buffer, digits);
    if (padding && left) buffer_append_repeated(buffer, ' ', padding);
}

static uint64_t truncate_argument(const Directive *directive, uint64_t bits, bool is_signed) {
    static const uint8_t unused_bits[] = {[size_int] = 32,
                                          [size_char] = 56,
                                          [size_short] = 48,
                                          [size_long] = 0,
                                          [size_long_double] = 0};
    unsigned unused = directive->conversion == 'p' ? 0 : unused_bits[directive->size];
    bits <<= unused;
    return is_signed ? (uint64_t)((int64_t)bits >> unused) : bits >> unused;
}

static __attribute__((noinline)) void append_integer(TextBuffer *buffer, const Directive *directive,
                                                     uint64_t bits) {
    char conversion = (char)(directive->conversion | 0x20);
    bool is_signed = conversion == 'd' || conversion == 'i';
    bool alternate = directive->flags & flag_alternate;
    uint64_t value = truncate_argument(directive, bits, is_signed);
    char scratch[digits_room], *end = scratch + digits_room, *start;
    char radix_mark[2] = {'0', conversion == 'p' ? (char)'x' : directive->conversion};
    Text prefix = text_narrow(radix_mark, 0);
    if (is_signed || conversion == 'u') {
        bool negative = is_signed && (int64_t)value < 0;
        if (is_signed) prefix = sign_prefix(directive, negative);
        start = write_decimal(end, negative ? -value : value);
    } else if (conversion == 'o') {
        start = write_binary_digits(end, value, 3, false);
    } else {
        start = write_binary_digits(end, value, conversion == 'b' ? 1 : 4, radix_mark[1] == 'X');
        if (conversion == 'p' || (alternate && value)) prefix.length = 2;
    }
    int length = value == 0 && directive->precision == 0 ? 0 : (int)(end - start);
    int zeros = MAX(directive->precision - length, 0);
    if (conversion == 'o' && alternate && (value || length == 0)) zeros = MAX(zeros, 1);
    append_padded(buffer, directive, prefix, (size_t)zeros, text_narrow(start, (size_t)length),
                  directive->precision < 0);
}

// A plain %d goes straight into the buffer.
void format_integer(TextBuffer *buffer, const Directive *directive, uint64_t bits) {
    bool plain = !directive->flags && !directive->width && directive->precision < 0;
    bool is_signed = directive->conversion == 'd';
    if (!plain || (!is_signed && directive->conversion != 'u') || buffer->text.wide ||
        buffer->capacity - buffer->text.length < sizeof "-18446744073709551615") {
        append_integer(buffer, directive, bits);
        return;
    }
    uint64_t value = truncate_argument(directive, bits, is_signed);
    bool negative = is_signed && (int64_t)value < 0;
    if (negative) value = -value;
    char *start = (char *)buffer->text.units + buffer->text.length;
    size_t length = negative + decimal_length(value);
    buffer->text.length += length;
    *start = '-';
    write_decimal(start + length, value);
}

// Computes value * 10^precision in 128 bits, where it is exact, and rounds half to even.
static bool scale_exactly(double value, int precision, uint64_t *scaled) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int shift = 1075 - (int)(bits >> 52 & 0x7ff);
    *scaled = 0;
    if (precision > 19 || shift < 1) return false;
    if (shift > 127) return true;
    __uint128_t product =
        (__uint128_t)((bits & ((1ul << 52) - 1)) | 1ul << 52) * powers_of_ten[precision];
    __uint128_t half = (__uint128_t)1 << (shift - 1);
    __uint128_t rounded = (product + half - 1 + (product >> shift & 1)) >> shift;
    *scaled = (uint64_t)rounded;
    return rounded >> 64 == 0;
}

static bool append_fixed(TextBuffer *buffer, const Directive *directive, double value) {
    int precision = directive->precision < 0 ? 6 : directive->precision;
    uint64_t scaled;
    if (!scale_exactly(value, precision, &scaled)) return false;
    char scratch[digits_room], *end = scratch + digits_room, *start = end;
    for (int i = 0; i < precision; i++, scaled /= 10) *--start = (char)('0' + scaled % 10);
    if (precision > 0 || directive->flags & flag_alternate) *--start = '.';
    start = write_decimal(start, scaled);
    append_padded(buffer, directive, sign_prefix(directive, signbit(value)), 0,
                  text_narrow(start, (size_t)(end - start)), true);
    return true;
}

// The arguments are the width, the precision and the value.
static void append_by_printf(TextBuffer *buffer, const Directive *directive, ...) {
    char format[16] = "%", *end = format + 1;
    for (unsigned bit = 0; bit < 5; bit++)
        if (directive->flags & 1u << bit) *end++ = "-+ #0"[bit];
    end = stpcpy(end, directive->kind == argument_long_double ? "*.*L" : "*.*");
    *end = directive->conversion;

    va_list arguments, again;
    va_start(arguments, directive);
    va_copy(again, arguments);
    char usual[64];
    SCOPED_MEMORY char *large = NULL;
    locale_t previous = uselocale(c_locale());
    int length = vsnprintf(usual, sizeof usual, format, arguments);
    if (length >= (int)sizeof usual) length = vasprintf(&large, format, again);
    uselocale(previous);
    va_end(again);
    va_end(arguments);
    if (length < 0) raise_exception(NSMallocException, @"*** out of memory formatting a number");
    buffer_append(buffer, text_narrow(large ? large : usual, (size_t)length));
}

void format_double(TextBuffer *buffer, const Directive *directive, double value) {
    if (directive->conversion == 'f' && append_fixed(buffer, directive, value)) return;
    append_by_printf(buffer, directive, directive->width, directive->precision, value);
}

void format_long_double(TextBuffer *buffer, const Directive *directive, long double value) {
    append_by_printf(buffer, directive, directive->width, directive->precision, value);
}
