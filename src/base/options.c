#include "base/options.h"

#include "base/fatal.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct options options;

static const struct {
    unsigned char *value;
    const char *variable, *help;
} table[] = {
#define OPTION_ROW(field, variable, help) {&options.field, variable, help},
    OPTION_TABLE(OPTION_ROW)};

static bool is_one_of(const char *word, size_t length, const char *const *words) {
    for (; *words; words++)
        if (strlen(*words) == length && strncasecmp(word, *words, length) == 0) return true;
    return false;
}

static unsigned char read_switch(const char *variable) {
    static const char *const on[] = {"YES", "1", "true", "on", NULL};
    static const char *const stop[] = {"FATAL", NULL};
    static const char *const off[] = {"NO", "0", "false", "off", "", NULL};
    const char *value = secure_getenv(variable);
    if (!value) return SWITCH_OFF;
    const char *word = value + strspn(value, " \t");
    size_t length = strcspn(word, " \t\r\n");
    if (is_one_of(word, length, on)) return SWITCH_ON;
    if (is_one_of(word, length, stop)) return SWITCH_FATAL;
    if (!is_one_of(word, length, off)) warn("%s=%s is ignored: write YES or NO", variable, value);
    return SWITCH_OFF;
}

void options_read(void) {
    for (size_t i = 0; i < COUNT_OF(table); i++) *table[i].value = read_switch(table[i].variable);
    options.zombies |= options.ns_zombies;

    if (options.help) warn("Set any of these environment variables to YES:");
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (options.help) warn("%s: %s", table[i].variable, table[i].help);
        if (options.print_options && *table[i].value) warn("%s is set", table[i].variable);
    }
}
