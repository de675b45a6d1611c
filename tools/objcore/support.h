// Errors, strings and paths for the objcore command. It is short-lived, so strings are never freed.
#pragma once

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// A list of strings that ends with a null.
#define STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

// The exit status when objcore itself cannot do what was asked.
enum { STATUS_TROUBLE = 2 };

// Prints "objcore: MESSAGE" and exits with STATUS_TROUBLE. %m stands for errno's text.
__attribute__((format(printf, 1, 2))) _Noreturn void fail(const char *message, ...);

__attribute__((format(printf, 1, 2), returns_nonnull)) char *format(const char *pattern, ...);

// The rest of `text` if it starts with `prefix`, or else null.
const char *after_prefix(const char *text, const char *prefix);
bool has_suffix(const char *text, const char *suffix);
bool is_one_of(const char *text, const char *const *choices);

// An environment variable, or null if it is unset or empty.
const char *setting(const char *name);

// A growing list of strings. Start from {0}; once anything is added, `items` ends with a null.
struct strings {
    const char **items;
    size_t count;
};

void strings_add(struct strings *list, const char *item);
void strings_add_all(struct strings *list, const char *const *items);
struct strings strings_split_at_commas(const struct strings *lists);

// The absolute path of a file in the prefix that this command is installed in.
char *prefix_path(const char *relative);
