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

typedef enum {
    takes_invalid,
    takes_nothing,
    takes_integer,
    takes_real,
    takes_int,
    takes_pointer
} Takes;

#pragma GCC visibility push(hidden)
extern const uint8_t directive_conversions[128]; // what each letter takes
#pragma GCC visibility pop

// Parses the position, flags, width and precision.
bool directive_parse_options(const Text *format, size_t *index, Directive *directive);

static inline DirectiveSize directive_parse_size(Text format, size_t *index) {
    unsigned letter = text_peek(format, *index);
    if (letter == 'h' || letter == 'l') {
        bool doubled = text_peek(format, ++*index) == letter;
        *index += doubled;
        return letter == 'l' ? size_long : doubled ? size_char : size_short;
    }
    if (letter != 'L' && letter != 'q' && letter != 'j' && letter != 'z' && letter != 't')
        return size_int;
    ++*index;
    return letter == 'L' ? size_long_double : size_long;
}

static inline ArgumentKind directive_kind(Takes takes, DirectiveSize size) {
    if (takes == takes_integer) return size >= size_long ? argument_word : argument_int;
    if (takes == takes_pointer) return argument_word;
    if (takes == takes_real)
        return size == size_long_double ? argument_long_double : argument_double;
    return takes == takes_int ? argument_int : argument_none;
}

// Parses from just after a '%', and moves *index past the directive. False if past a limit.
__attribute__((always_inline)) static inline bool directive_parse(Text format, size_t *index,
                                                                  Directive *directive) {
    *directive = (Directive){.precision = -1, .source = source_next};
    bool within_limits = true;
    if (text_peek(format, *index) <= '9') {
        // Copies, so that the caller's variables can stay in registers.
        Text text = format;
        size_t at = *index;
        within_limits = directive_parse_options(&text, &at, directive);
        *index = at;
    }
    DirectiveSize size = directive_parse_size(format, index);
    unsigned conversion = text_peek(format, *index);
    Takes takes = conversion < 128 ? directive_conversions[conversion] : takes_invalid;
    if (takes == takes_invalid) {
        *directive = (Directive){.precision = -1};
        return true;
    }
    directive->size = size;
    directive->conversion = (char)conversion;
    directive->kind = directive_kind(takes, size);
    if (takes == takes_nothing) directive->source = source_none;
    ++*index;
    return within_limits;
}

// Finds the kind of every argument of a format that uses positions. `kinds` has room for
// format_position_limit of them. Returns NULL, or what is wrong with the format.
const char *directive_collect_kinds(Text format, uint8_t *kinds, size_t *count);
