// Walks a format, takes its arguments, and renders the conversions that are text.
#import "text/format.h"

#include <wchar.h>

typedef union {
    uint64_t word;
    const void *pointer;
    double real;
    long double long_real;
} Argument;

// Arguments come straight from the list until a directive names a position. Then all of them are
// read into a table, from a copy of the list that was set aside at the start.
typedef struct {
    va_list *list, whole_list;
    Argument *table;
    size_t next;
} Arguments;

static void arguments_end(Arguments *arguments) {
    va_end(arguments->whole_list);
    if (arguments->table) free(arguments->table);
}

// An argument that no directive mentions is assumed to be a word.
__attribute__((always_inline)) static inline void read_argument(va_list *list, ArgumentKind kind,
                                                                Argument *argument) {
    if (kind == argument_double)
        argument->real = va_arg(*list, double);
    else if (kind == argument_long_double)
        argument->long_real = va_arg(*list, long double);
    else
        argument->word = kind == argument_int ? va_arg(*list, unsigned) : va_arg(*list, uint64_t);
}

static RAISES void raise_bad_format(Text format, const char *problem) {
    raise_exception(NSInvalidArgumentException, @"*** format string has %s: \"%@\"", problem,
                    string_with_text(text_slice(format, 0, MIN(format.length, 200u))));
}

static __attribute__((noinline)) void tabulate(Arguments *arguments, Text format) {
    uint8_t kinds[format_position_limit];
    size_t count;
    const char *problem = directive_collect_kinds(format, kinds, &count);
    if (problem) raise_bad_format(format, problem);
    arguments->table = memory_resize(NULL, count, sizeof(Argument));
    for (size_t i = 0; i < count; i++)
        read_argument(&arguments->whole_list, kinds[i], &arguments->table[i]);
}

__attribute__((always_inline)) static inline void take(Arguments *arguments, int source,
                                                       ArgumentKind kind, Argument *argument) {
    size_t index = source == source_next ? arguments->next++ : (size_t)source - 1;
    if (arguments->table)
        *argument = arguments->table[index];
    else
        read_argument(arguments->list, kind, argument);
}

static void take_width_and_precision(Arguments *arguments, Directive *directive, Text format) {
    Argument argument;
    long width = directive->width;
    if (directive->width_source) {
        take(arguments, directive->width_source, argument_int, &argument);
        width = (int)argument.word;
    }
    if (directive->precision_source) {
        take(arguments, directive->precision_source, argument_int, &argument);
        directive->precision = (int)argument.word;
    }
    if (width < 0) directive->flags |= flag_left;
    // On a string, a precision only ever shortens the output.
    bool bounded =
        directive->precision <= format_width_limit || strchr("sS@", directive->conversion);
    if (labs(width) > format_width_limit || !bounded)
        raise_bad_format(format, "a number past its limit");
    directive->width = (int)labs(width);
}

void format_object(TextBuffer *buffer, id object) {
    TextSpace space;
    Text text;
    if (!string_peek(object, &space, &text))
        text = string_text([object description] ?: @"(null)", &space);
    buffer_append(buffer, text);
}

// The precision counts bytes, as in printf, but a character that it would cut is left out whole.
static void append_c_string(TextBuffer *buffer, const char *bytes, size_t limit) {
    size_t size = strnlen(bytes, limit), start = size;
    if (size == limit && size > 0) {
        do start--;
        while (start > 0 && size - start < 4 && (bytes[start] & 0xc0) == 0x80);
        size_t needed = (size_t)__builtin_clz(~((unsigned)(uint8_t)bytes[start] << 24));
        if (needed > size - start) size = start;
    }
    buffer_append_utf8(buffer, bytes, size);
}

static void append_string(TextBuffer *buffer, const Directive *directive, const void *pointer) {
    size_t limit = directive->precision < 0 ? SIZE_MAX : (size_t)directive->precision;
    size_t start = buffer->text.length;
    if (directive->conversion == '@' || !pointer) {
        format_object(buffer, (id)pointer);
        if (buffer->text.length - start > limit)
            buffer->text.length =
                start + limit - (limit && text_splits_pair(buffer->text, start + limit));
    } else if (directive->conversion == 'S') {
        size_t length = 0;
        while (length < limit && ((const unichar *)pointer)[length]) length++;
        buffer_append(buffer, text_wide(pointer, length));
    } else if (directive->size == size_long) {
        for (const wchar_t *at = pointer; limit-- > 0 && *at; at++)
            buffer_append_character(buffer, (uint32_t)*at);
    } else {
        append_c_string(buffer, pointer, limit);
    }
}

// Widths count UTF-16 units.
static void pad_text(TextBuffer *buffer, const Directive *directive, size_t start) {
    size_t length = buffer->text.length - start;
    if (length >= (size_t)directive->width) return;
    SCOPED_BUFFER(padding);
    buffer_append_repeated(&padding, ' ', (size_t)directive->width - length);
    size_t place = directive->flags & flag_left ? buffer->text.length : start;
    buffer_replace(buffer, NSMakeRange(place, 0), padding.text);
}

__attribute__((always_inline)) static inline void
render(TextBuffer *buffer, const Directive *directive, const Argument *argument, int error_number) {
    size_t start = buffer->text.length;
    switch (directive->conversion) {
    case '@':
    case 's':
    case 'S': append_string(buffer, directive, argument->pointer); break;
    case 'm': append_string(buffer, directive, strerror_l(error_number, c_locale())); break;
    case 'C': buffer_append_character(buffer, (unichar)argument->word); break;
    case 'c':
        buffer_append_character(buffer, directive->size == size_long ? (uint32_t)argument->word
                                                                     : (uint8_t)argument->word);
        break;
    case '%': buffer_append_literal(buffer, "%"); return;
    case 'n': return; // as on a Mac, a format never writes through a pointer
    default:
        if (directive->kind == argument_double)
            format_double(buffer, directive, argument->real);
        else if (directive->kind == argument_long_double)
            format_long_double(buffer, directive, argument->long_real);
        else
            format_integer(buffer, directive, argument->word);
        return;
    }
    if (directive->width) pad_text(buffer, directive, start);
}

static inline size_t find_percent(Text format, size_t at) {
    while (at < format.length && text_at(format, at) != '%') at++;
    return at;
}

__attribute__((always_inline)) static inline void walk(TextBuffer *buffer, Text format,
                                                       Arguments *arguments) {
    int error_number = errno;
    size_t written = 0;
    for (size_t at = find_percent(format, 0); at < format.length; at = find_percent(format, at)) {
        size_t percent = at++;
        Directive directive;
        if (!directive_parse(format, &at, &directive))
            raise_bad_format(format, "a number past its limit");
        if (!directive.conversion) continue;
        if (percent > written)
            buffer_append(buffer, text_slice(format, written, percent - written));
        written = at;
        if (UNLIKELY(directive.positional) && !arguments->table) tabulate(arguments, format);
        if (UNLIKELY(directive.width_source || directive.precision_source))
            take_width_and_precision(arguments, &directive, format);
        Argument argument;
        argument.word = 0;
        if (directive.source) take(arguments, directive.source, directive.kind, &argument);
        render(buffer, &directive, &argument, error_number);
    }
    buffer_append(buffer, text_from(format, written));
}

void format_consume_list(TextBuffer *buffer, NSString *string, va_list *list) {
    __attribute__((cleanup(arguments_end))) Arguments arguments;
    arguments.list = list;
    arguments.table = NULL;
    arguments.next = 0;
    va_copy(arguments.whole_list, *list);
    // Nearly every format is an ASCII literal, which gets a copy of the walk that knows it.
    if (LIKELY(stored_class(string) == CLASS(__NSCFConstantString) &&
               !literal_text((id)string).wide)) {
        Text literal = literal_text((id)string);
        walk(buffer, text_narrow(literal.units, literal.length), &arguments);
    } else {
        // An argument's -description could change a mutable format.
        SCOPED_OBJECT NSString *unchanging = [string copy];
        walk(buffer, TEXT_OF(unchanging), &arguments);
    }
}

void format_append_list(TextBuffer *buffer, NSString *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    format_consume_list(buffer, format, &copy);
    va_end(copy);
}

void format_append(TextBuffer *buffer, NSString *format, ...) {
    APPEND_FORMAT_AND_ARGUMENTS(buffer, format);
}
