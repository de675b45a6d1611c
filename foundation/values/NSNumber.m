// Numbers. As on a Mac, an unsigned value is kept in the next wider signed type.
#import "text/format.h"
#import "values/number.h"

typedef struct {
    union {
        int64_t integer;
        uint64_t bits;
        double real; // floats too
    };
    NumberType type;
} Scalar;

// The class of tagged numbers and of those that do not fit.
@interface __NSCFNumber : NSNumber {
  @package
    Scalar _value;
}
@end

@interface __NSCFBoolean : NSNumber
@end

DECLARE_CLASS(__NSCFBoolean);

static StaticObject booleans[2] = {{CLASS(__NSCFBoolean)}, {CLASS(__NSCFBoolean)}};

static inline Scalar integer_scalar(int64_t value, NumberType type) {
    return (Scalar){.integer = value, .type = type};
}

static inline Scalar unsigned_scalar(uint64_t value) {
    return (Scalar){.bits = value, .type = value > INT64_MAX ? number_huge : number_long};
}

static inline Scalar real_scalar(double value, NumberType type) {
    return (Scalar){.real = value, .type = type};
}

static inline bool is_real(Scalar value) {
    return value.type == number_float || value.type == number_double;
}

typedef union {
    float real;
    uint32_t bits;
} FloatBits;

// The 56 bits that stand for a value in a tagged pointer, if there are any.
static inline bool pack(Scalar value, int64_t *packed) {
    *packed = value.type == number_float    ? (FloatBits){(float)value.real}.bits
              : value.type == number_double ? value.integer >> 8
                                            : value.integer;
    if (value.type == number_double) return (value.bits & 0xff) == 0;
    return value.type != number_huge && (int64_t)((uint64_t)*packed << 8) >> 8 == *packed;
}

static inline Scalar unpack(id tagged) {
    NumberType type = _objc_decodeTaggedPointer(tagged) >> 4 & 15;
    int64_t packed = tagged_number_bits(tagged);
    if (type == number_float) return real_scalar((FloatBits){.bits = (uint32_t)packed}.real, type);
    return (Scalar){.bits = (uint64_t)packed << (type == number_double ? 8 : 0), .type = type};
}

static NSNumber *heap_number_create(Scalar value) {
    __NSCFNumber *number = object_create(CLASS(__NSCFNumber));
    number->_value = value;
    return number;
}

static __attribute__((noinline)) NSNumber *heap_number(Scalar value) {
    return objc_autoreleaseReturnValue(heap_number_create(value));
}

static inline NSNumber *box(Scalar value, NSNumber *(*when_too_large)(Scalar)) {
    int64_t packed;
    if (UNLIKELY(!pack(value, &packed))) return when_too_large(value);
    if (UNLIKELY(!_objc_taggedPointersEnabled())) return when_too_large(value);
    return _objc_makeTaggedPointer(OBJC_TAG_NSNumber, (uint64_t)packed << 4 | value.type);
}

// X(encoding, C type, name, lower-case name, the Scalar for `value`, the conversion back)
#define SCALAR_TYPES(X)                                                                            \
    X('c', signed char, Char, char, integer_scalar(value, number_char), as_integer)                \
    SCALAR_TYPES_BUT_CHAR(X)
#define SCALAR_TYPES_BUT_CHAR(X)                                                                   \
    X('C', unsigned char, UnsignedChar, unsignedChar, integer_scalar(value, number_short),         \
      as_integer)                                                                                  \
    X('s', short, Short, short, integer_scalar(value, number_short), as_integer)                   \
    X('S', unsigned short, UnsignedShort, unsignedShort, integer_scalar(value, number_int),        \
      as_integer)                                                                                  \
    X('i', int, Int, int, integer_scalar(value, number_int), as_integer)                           \
    X('I', unsigned, UnsignedInt, unsignedInt, integer_scalar(value, number_long), as_integer)     \
    X('q', long long, LongLong, longLong, integer_scalar(value, number_long), as_integer)          \
    X('Q', unsigned long long, UnsignedLongLong, unsignedLongLong, unsigned_scalar(value),         \
      as_unsigned)                                                                                 \
    X('f', float, Float, float, real_scalar(value, number_float), as_real)                         \
    X('d', double, Double, double, real_scalar(value, number_double), as_real)

static bool scalar_from_bytes(const void *bytes, char type, Scalar *scalar) {
#define READ(code, Type, Name, name, to_scalar, from_scalar)                                       \
    case code: {                                                                                   \
        Type value;                                                                                \
        memcpy(&value, bytes, sizeof value);                                                       \
        *scalar = (to_scalar);                                                                     \
        return true;                                                                               \
    }
    switch (type == 'B' ? 'c' : type == 'l' ? 'q' : type == 'L' ? 'Q' : type) {
        SCALAR_TYPES(READ)
    default: return false;
    }
}

static __attribute__((noinline)) Scalar scalar_in_memory(NSNumber *number) {
    Class cls = stored_class(number);
    if (cls == CLASS(__NSCFNumber)) return ((__NSCFNumber *)number)->_value;
    if (cls == CLASS(__NSCFBoolean)) return integer_scalar(number == (id)&booleans[1], number_char);
    Scalar value;
    uint64_t bytes = 0;
    const char *type = number.objCType;
    if (!scalar_from_bytes(&bytes, *type, &value))
        raise_exception(NSInvalidArgumentException, @"*** a number cannot have type '%s'", type);
    [number getValue:&bytes];
    scalar_from_bytes(&bytes, *type, &value);
    return value;
}

static inline Scalar tagged_integer(NSNumber *number) {
    return integer_scalar(tagged_number_bits(number), number_long);
}

static inline Scalar scalar_of(NSNumber *number) {
    return has_tag(number, OBJC_TAG_NSNumber) ? unpack(number) : scalar_in_memory(number);
}

// Reals saturate, where a plain cast would be undefined.
static inline int64_t as_integer(Scalar value) {
    if (LIKELY(!is_real(value))) return value.integer;
    if (fabs(value.real) < 0x1p63) return (int64_t)value.real;
    return isnan(value.real) ? 0 : value.real < 0 ? INT64_MIN : INT64_MAX;
}

static inline uint64_t as_unsigned(Scalar value) {
    if (!is_real(value) || !(value.real >= 0x1p63)) return (uint64_t)as_integer(value);
    return value.real < 0x1p64 ? (uint64_t)value.real : UINT64_MAX;
}

static inline double as_real(Scalar value) {
    if (is_real(value)) return value.real;
    return value.type == number_huge ? (double)value.bits : (double)value.integer;
}

// On both targets a long double holds every double and every 64-bit integer exactly.
static long double as_exact(Scalar value) {
    if (is_real(value)) return value.real;
    return value.type == number_huge ? (long double)value.bits : (long double)value.integer;
}

// NaN equals itself and is below everything else, so that sorting and hashing stay coherent.
static NSComparisonResult compare_scalars(Scalar first, Scalar second) {
    double left = as_real(first), right = as_real(second);
    if (isnan(left) || isnan(right)) return ORDER(!isnan(left), !isnan(right));
    return left != right ? ORDER(left, right) : ORDER(as_exact(first), as_exact(second));
}

static __attribute__((noinline)) NSComparisonResult compare_numbers(Call call, NSNumber *other) {
    require_argument(call, other, "number");
    if (!is_concrete_number(other) && ![other isKindOfClass:CLASS(NSNumber)])
        raise_in(call, NSInvalidArgumentException,
                 @"cannot compare a number with an instance of %s", object_getClassName(other));
    return compare_scalars(scalar_of(call.receiver), scalar_of(other));
}

static void store_scalar(Scalar value, void *bytes, char type) {
#define WRITE(code, Type, Name, name, to_scalar, from_scalar)                                      \
    case code: memcpy(bytes, &(Type){(Type)from_scalar(value)}, sizeof(Type)); break;
    switch (type) {
        SCALAR_TYPES(WRITE)
    default: break;
    }
}

NSNumber *number_with_bytes(const void *bytes, char type) {
    Scalar value;
    if (!scalar_from_bytes(bytes, type, &value)) return nil;
    // BOOL is a signed char, so an encoding cannot tell the two apart.
    if (type == 'B' || (type == 'c' && value.bits < 2)) return (id)&booleans[value.bits != 0];
    return box(value, heap_number);
}

// Strings answer the accessors used here too.
bool number_store(id object, void *bytes, char type) {
    NSNumber *number = object;
    bool is_number = [number isKindOfClass:CLASS(NSNumber)];
    if (!type || !strchr("BcCsSiIlLqQfd", type)) return false;
    if (type == 'B' || (type == 'c' && !is_number))
        *(char *)bytes = number.boolValue;
    else if (type == 'f' || type == 'd')
        store_scalar(real_scalar(number.doubleValue, number_double), bytes, type);
    else
        store_scalar(is_number ? scalar_of(number)
                               : integer_scalar(number.longLongValue, number_long),
                     bytes, type == 'l' || type == 'L' ? 'Q' : type);
    return true;
}

@implementation NSNumber

// clang-format off
#define NUMBER_METHODS(code, Type, Name, name, to_scalar, from_scalar) \
    + (NSNumber *)numberWith##Name:(Type)value { return box(to_scalar, heap_number); } \
    - (NSNumber *)initWith##Name:(Type)value { \
        [self release]; \
        return box(to_scalar, heap_number_create); \
    } \
    - (Type)name##Value { \
        if (LIKELY(is_tagged_integer(self))) return (Type)from_scalar(tagged_integer(self)); \
        return (Type)from_scalar(scalar_of(self)); \
    }

SCALAR_TYPES_BUT_CHAR(NUMBER_METHODS)
// Plain char is unsigned on AArch64, but a boxed one is signed there too, as on every Mac.
NUMBER_METHODS('c', char, Char, char, integer_scalar((signed char)value, number_char), as_integer)
NUMBER_METHODS('q', long, Long, long, integer_scalar(value, number_long), as_integer)
NUMBER_METHODS('q', NSInteger, Integer, integer, integer_scalar(value, number_long), as_integer)
NUMBER_METHODS('Q', unsigned long, UnsignedLong, unsignedLong, unsigned_scalar(value), as_unsigned)
NUMBER_METHODS('Q', NSUInteger, UnsignedInteger, unsignedInteger, unsigned_scalar(value), as_unsigned)
// clang-format on

+ (NSNumber *)numberWithBool:(BOOL)value {
    return (id)&booleans[value != 0];
}

- (NSNumber *)initWithBool:(BOOL)value {
    [self release];
    return (id)&booleans[value != 0];
}

- (BOOL)boolValue {
    return as_real(scalar_of(self)) != 0;
}

- (instancetype)initWithBytes:(const void *)value objCType:(const char *)type {
    require_argument(THIS_CALL, value, "value");
    require_argument(THIS_CALL, type, "type");
    NSNumber *number = number_with_bytes(value, *type);
    if (!number) return [super initWithBytes:value objCType:type];
    [self release];
    return [number retain];
}

- (NSComparisonResult)compare:(NSNumber *)other {
    if (LIKELY(is_tagged_integer(self) && is_tagged_integer(other)))
        return ORDER(tagged_number_bits(self), tagged_number_bits(other));
    return compare_numbers(THIS_CALL, other);
}

- (BOOL)isEqualToNumber:(NSNumber *)other {
    return self == other || [self compare:other] == NSOrderedSame;
}

- (BOOL)isEqual:(id)other {
    if (self == other) return YES;
    if (is_tagged_integer(self) && is_tagged_integer(other))
        return tagged_number_bits(self) == tagged_number_bits(other);
    return (is_concrete_number(other) || [other isKindOfClass:CLASS(NSNumber)]) &&
           compare_scalars(scalar_of(self), scalar_of(other)) == NSOrderedSame;
}

- (BOOL)isEqualToValue:(NSValue *)other {
    return [self isEqual:other];
}

// A whole number hashes to itself, which hash tables rely on for tagged ones.
- (NSUInteger)hash {
    Scalar value = scalar_of(self);
    if (!is_real(value)) return value.bits;
    if (isnan(value.real)) return 0;
    bool whole = value.real >= -0x1p63 && value.real < 0x1p64 && value.real == trunc(value.real);
    return whole ? as_unsigned(value) : value.bits;
}

- (NSString *)stringValue {
    Scalar value = scalar_of(self);
    SCOPED_BUFFER(text);
    Directive directive = {.precision = -1, .size = size_long};
    if (is_real(value)) {
        directive.conversion = 'g';
        directive.precision = value.type == number_float ? 7 : 16;
        format_double(&text, &directive, value.real);
    } else {
        directive.conversion = value.type == number_huge ? 'u' : 'd';
        format_integer(&text, &directive, value.bits);
    }
    return string_with_text(text.text);
}

- (NSString *)description {
    return self.stringValue;
}

@end

@implementation __NSCFNumber

static Scalar own_scalar(__NSCFNumber *self) {
    return is_tagged(self) ? unpack(self) : self->_value;
}

- (const char *)objCType {
    static const char encodings[][2] = {"c", "s", "i", "q", "f", "d", "Q"};
    return encodings[own_scalar(self).type];
}

- (void)getValue:(void *)value {
    store_scalar(own_scalar(self), value, *self.objCType);
}

@end

@implementation __NSCFBoolean

IMMORTAL_METHODS

- (const char *)objCType {
    return "c";
}

- (void)getValue:(void *)value {
    *(BOOL *)value = self == (id)&booleans[1];
}

@end
