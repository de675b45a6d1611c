#include "support.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *message, ...) {
    int cause = errno;
    fflush(stdout);
    fputs("objcore: ", stderr);
    va_list arguments;
    va_start(arguments, message);
    errno = cause;
    vfprintf(stderr, message, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(STATUS_TROUBLE);
}

char *format(const char *pattern, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0) fail("out of memory");
    return text;
}

const char *after_prefix(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool has_suffix(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool is_one_of(const char *text, const char *const *choices) {
    for (; *choices; choices++)
        if (strcmp(text, *choices) == 0) return true;
    return false;
}

const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

void strings_add(struct strings *list, const char *item) {
    const char **items = reallocarray(list->items, list->count + 2, sizeof *items);
    if (!items) fail("out of memory");
    items[list->count++] = item;
    items[list->count] = NULL;
    list->items = items;
}

void strings_add_all(struct strings *list, const char *const *items) {
    for (; items && *items; items++) strings_add(list, *items);
}

struct strings strings_split_at_commas(const struct strings *lists) {
    struct strings items = {};
    for (size_t i = 0; i < lists->count; i++) {
        char *rest = format("%s", lists->items[i]);
        for (const char *item; (item = strsep(&rest, ","));) strings_add(&items, item);
    }
    return items;
}

char *prefix_path(const char *relative) {
    static char *prefix;
    if (!prefix) {
        char *executable = realpath("/proc/self/exe", NULL);
        if (!executable) fail("cannot tell where objcore is installed: /proc/self/exe: %m");
        prefix = dirname(dirname(executable));
    }
    return format("%s/%s", prefix, relative);
}
