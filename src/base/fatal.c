#include "base/fatal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LONGEST_LINE = 2048 };

// One write, so that lines from several threads do not mix.
__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list values) {
    char line[LONGEST_LINE];
    size_t length = snprintf(line, sizeof line, "objc[%d]: ", getpid());
    length += vsnprintf(line + length, sizeof line - length, format, values);
    if (length >= sizeof line) length = sizeof line - 1;
    line[length++] = '\n';
    if (write(STDERR_FILENO, line, length) < 0) return;
}

void warn(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(format, values);
    va_end(values);
}

void fatal(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(format, values);
    va_end(values);
    abort();
}
