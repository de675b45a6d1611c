// The parser of format directives.
#include "text/directive.h"

typedef struct {
    Text format;
    size_t at;
    bool past_limit;
} Parser;

static inline unsigned current(const Parser *parser) {
    return text_peek(parser->format, parser->at);
}

static inline bool accept(Parser *parser, char wanted) {
    bool matches = current(parser) == (unsigned)wanted;
    parser->at += matches;
    return matches;
}

static inline int parse_number(Parser *parser) {
    int value = 0;
    for (; unit_is_digit(current(parser)); parser->at++)
        if (value <= format_width_limit) value = value * 10 + (int)(current(parser) - '0');
    parser->past_limit |= value > format_width_limit;
    return value;
}

static inline int16_t parse_source(Parser *parser, Directive *directive) {
    size_t start = parser->at;
    int position = parse_number(parser);
    if (position == 0 || !accept(parser, '$')) {
        parser->at = start;
        return source_next;
    }
    directive->positional = true;
    parser->past_limit |= position > format_position_limit;
    return (int16_t)(parser->past_limit ? 1 : position);
}

static inline uint8_t parse_flags(Parser *parser) {
    for (uint8_t flags = 0;; parser->at++) {
        switch (current(parser)) {
        case '-': flags |= flag_left; break;
        case '+': flags |= flag_plus; break;
        case ' ': flags |= flag_space; break;
        case '#': flags |= flag_alternate; break;
        case '0': flags |= flag_zero; break;
        case '\'': break; // digit grouping, of which the C locale has none
        default: return flags;
        }
    }
}

const uint8_t directive_conversions[128] = {
    ['d'] = takes_integer, ['i'] = takes_integer, ['u'] = takes_integer, ['o'] = takes_integer,
    ['x'] = takes_integer, ['X'] = takes_integer, ['D'] = takes_integer, ['U'] = takes_integer,
    ['O'] = takes_integer, ['b'] = takes_integer, ['B'] = takes_integer, ['f'] = takes_real,
    ['F'] = takes_real,    ['e'] = takes_real,    ['E'] = takes_real,    ['g'] = takes_real,
    ['G'] = takes_real,    ['a'] = takes_real,    ['A'] = takes_real,    ['c'] = takes_int,
    ['C'] = takes_int,     ['s'] = takes_pointer, ['S'] = takes_pointer, ['p'] = takes_pointer,
    ['n'] = takes_pointer, ['@'] = takes_pointer, ['%'] = takes_nothing, ['m'] = takes_nothing,
};

static inline void parse_options(Parser *parser, Directive *directive) {
    directive->source = parse_source(parser, directive);
    directive->flags = parse_flags(parser);
    if (accept(parser, '*'))
        directive->width_source = parse_source(parser, directive);
    else
        directive->width = parse_number(parser);
    if (!accept(parser, '.')) return;
    if (accept(parser, '*'))
        directive->precision_source = parse_source(parser, directive);
    else
        directive->precision = parse_number(parser);
}

bool directive_parse_options(const Text *format, size_t *index, Directive *directive) {
    Parser parser = {*format, *index, false};
    parse_options(&parser, directive);
    *index = parser.at;
    return !parser.past_limit;
}

typedef struct {
    uint8_t *kinds;
    size_t count, next;
    const char *error;
} Collector;

static void collect(Collector *collector, int source, ArgumentKind kind) {
    if (source == source_none) return;
    size_t index = source == source_next ? collector->next++ : (size_t)source - 1;
    if (index >= format_position_limit) {
        collector->error = "more than 4096 arguments beside positional ones";
        return;
    }
    while (collector->count <= index) collector->kinds[collector->count++] = argument_none;
    uint8_t *known = &collector->kinds[index];
    bool both_integers = *known <= argument_word && kind <= argument_word;
    if (*known != argument_none && *known != kind && !both_integers)
        collector->error = "one argument used with conflicting types";
    if (kind > *known) *known = kind;
}

const char *directive_collect_kinds(Text format, uint8_t *kinds, size_t *count) {
    Collector collector = {};
    collector.kinds = kinds;
    for (size_t at = 0; at < format.length && !collector.error;) {
        if (text_at(format, at++) != '%') continue;
        Directive directive;
        if (!directive_parse(format, &at, &directive)) return "a number past its limit";
        collect(&collector, directive.width_source, argument_int);
        collect(&collector, directive.precision_source, argument_int);
        collect(&collector, directive.source, directive.kind);
    }
    *count = collector.count;
    return collector.error;
}
