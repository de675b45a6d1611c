// Formatting into a text buffer. The process's locale plays no part.
#pragma once

#import "text/directive.h"
#import "text/strings.h"

#include <locale.h>

void format_append(TextBuffer *buffer, NSString *format, ...) NS_FORMAT_FUNCTION(2, 3);
void format_append_list(TextBuffer *buffer, NSString *format, va_list arguments);
void format_consume_list(TextBuffer *buffer, NSString *format, va_list *arguments);

// Inside a variadic function whose last named parameter is the format.
#define APPEND_FORMAT_AND_ARGUMENTS(buffer, format)                                                \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        format_consume_list(buffer, format, &arguments);                                           \
        va_end(arguments);                                                                         \
    } while (0)

// Appends the object's description, or "(null)".
void format_object(TextBuffer *buffer, id object);

// Each of these renders one directive, width included.
void format_integer(TextBuffer *buffer, const Directive *directive, uint64_t bits);
void format_double(TextBuffer *buffer, const Directive *directive, double value);
void format_long_double(TextBuffer *buffer, const Directive *directive, long double value);

// The C locale. glibc returns a static object for it, so there is nothing to free.
static inline locale_t c_locale(void) { return newlocale(LC_ALL_MASK, "C", (locale_t)0); }
