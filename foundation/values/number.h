// Numbers as tagged pointers. The payload is a NumberType in 4 bits, then 56 bits of value: a
// signed integer, the 32 bits of a float, or the top of a double whose lowest 8 bits are zero.
#pragma once

#import "support/support.h"

typedef enum {
    number_char,
    number_short,
    number_int,
    number_long,
    number_float,
    number_double,
    number_huge, // an unsigned value above LLONG_MAX; never tagged
} NumberType;

DECLARE_CLASS(NSNumber);
DECLARE_CLASS(__NSCFNumber);

static inline bool is_concrete_number(id object) {
    return has_tag(object, OBJC_TAG_NSNumber) || stored_class(object) == CLASS(__NSCFNumber);
}

static inline bool is_tagged_integer(id object) {
    const uintptr_t tag_and_upper_type_bits = 0xcf;
    return (_objc_decodeTaggedPointer(object) & tag_and_upper_type_bits) ==
           (OBJC_TAG_NSNumber << _OBJC_TAG_INDEX_SHIFT | _OBJC_TAG_MASK);
}

static inline int64_t tagged_number_bits(id number) {
    return (int64_t)_objc_decodeTaggedPointer(number) >> 8;
}

// Boxes a C value of the given encoding as an NSNumber; nil if it is not of a scalar type.
NSNumber *number_with_bytes(const void *bytes, char type);

// Stores an object's numeric value as a C value of the given encoding; false if that is no scalar.
bool number_store(id number, void *bytes, char type);
