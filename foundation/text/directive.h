// The parser of format directives: %[position$][flags][width][.precision][length]conversion.
#pragma once

#include "text/text.h"

// A format that passes either limit is refused.
enum {
    format_position_limit = 4096, // as NL_ARGMAX
    format_width_limit = 1 << 24, // for precisions too
};

enum {
    flag_left = 1,
    flag_plus = 2,
    flag_space = 4,
    flag_alternate = 8,
    flag_zero = 16,
};

typedef enum { size_int, size_char, size_short, size_long, size_long_double } DirectiveSize;

// How an argument is taken from a va_list.
typedef enum {
    argument_none,
    argument_int,
    argument_word,
    argument_double,
    argument_long_double,
} ArgumentKind;

// Which argument supplies something: a position from 1, or one of these.
enum { source_none = 0, source_next = -1 };

typedef struct {
    int width;
    int precision; // negative if absent
    int16_t source, width_source, precision_source;
    uint8_t flags;
    uint8_t size;    // a DirectiveSize
    uint8_t kind;    // an ArgumentKind
    char conversion; // 0 if the directive is not one, and stands for its own text
    bool positional; // whether any source is a position
} Directive;

// Parses from just after a '%', and moves *index past the directive. False if past a limit.
bool directive_parse(Text format, size_t *index, Directive *directive);

// Finds the kind of every argument of a format that uses positions. `kinds` has room for
// format_position_limit of them. Returns NULL, or what is wrong with the format.
const char *directive_collect_kinds(Text format, uint8_t *kinds, size_t *count);
