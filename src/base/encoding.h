// The parser of type encodings: the strings that @encode(), ivars, methods and blocks carry.
//
// It reads each character once, allocates nothing and takes no lock. A call that returns a position
// returns NULL for text that is malformed or past one of the limits below.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { ENCODING_MAX_DEPTH = 256 };
#define ENCODING_MAX_SIZE ((uint64_t)1 << 56)
#define ENCODING_NO_POSITION UINT64_MAX

struct encoding_type {
    const char *start; // of its text, qualifiers included
    size_t size;
    size_t align;
    bool is_bitfield;
    uint64_t bit_width;
    uint64_t bit_position; // within the record; only the GNU spelling states it
};

const char *encoding_skip_qualifiers(const char *text);

// Reads the type at `text` and returns its end.
const char *encoding_parse(const char *text, struct encoding_type *type);

// Skips the frame offset that follows each type of a method's or block's signature.
const char *encoding_skip_offset(const char *text);

// Finds entry `index` of a signature, where 0 is the return type. Returns its start.
const char *encoding_signature_entry(const char *signature, size_t index, size_t *length);

// The number of well-formed entries that `signature` starts with, the return type included.
size_t encoding_signature_count(const char *signature);

// Where the first member of the struct or union at `text` starts, or else its closing bracket.
const char *encoding_first_member(const char *text);

// Reads the member at `text`, which may begin with a quoted name, and returns its end.
const char *encoding_parse_member(const char *text, struct encoding_type *member);

// The bit at which `member` starts in a struct whose earlier members end at bit `used`.
uint64_t encoding_member_position(const struct encoding_type *member, uint64_t used);

static inline uint64_t encoding_member_bits(const struct encoding_type *member) {
    return member->is_bitfield ? member->bit_width : (uint64_t)member->size * 8;
}

static inline bool encoding_ends_record(char c) { return c == '}' || c == ')'; }
