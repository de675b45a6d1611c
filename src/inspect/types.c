#include "inspect/types.h"

#include "base/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPELLING_MAX = 256, NESTING_MAX = 8 };

static const char *simple_type(char code) {
    static const char *const names[128] = {
        ['B'] = "bool",
        ['c'] = "char",
        ['C'] = "unsigned char",
        ['s'] = "short",
        ['S'] = "unsigned short",
        ['i'] = "int",
        ['I'] = "unsigned int",
        ['l'] = "long",
        ['L'] = "unsigned long",
        ['q'] = "long",
        ['Q'] = "unsigned long",
        ['t'] = "__int128",
        ['T'] = "unsigned __int128",
        ['f'] = "float",
        ['d'] = "double",
        ['D'] = "long double",
        ['v'] = "void",
        ['*'] = "char *",
        ['#'] = "Class",
        [':'] = "SEL",
        ['?'] = "function",
    };
    return code > 0 ? names[(unsigned char)code % 128] : NULL;
}

size_t types_bit_width(const char *encoding) {
    struct encoding_type parsed;
    return encoding && *encoding == 'b' && encoding_parse(encoding, &parsed) ? parsed.bit_width : 0;
}

bool types_holds_objects(const char *encoding) {
    return encoding && encoding[strspn(encoding, "[0123456789")] == '@';
}

static void spell_object(const char *rest, char *text, size_t capacity) {
    int length = *rest == '"' ? (int)strcspn(rest + 1, "\"") : 0;
    if (!length)
        snprintf(text, capacity, *rest == '?' ? "block" : "id");
    else
        snprintf(text, capacity, rest[1] == '<' ? "id%.*s" : "%.*s *", length, rest + 1);
}

static void spell(const char *encoding, char *text, size_t capacity, int nesting) {
    const char *type = encoding + strspn(encoding, "rnNoORV");
    char inner[SPELLING_MAX], *element = (char *)type + 1;
    if (*type && strchr("^[jA", *type) && nesting < NESTING_MAX) {
        unsigned long count = *type == '[' ? strtoul(type + 1, &element, 10) : 0;
        spell(element, inner, sizeof inner, nesting + 1);
        int length = (int)strcspn(inner, "[");
        if (*type == '[')
            snprintf(text, capacity, "%.*s[%lu]%s", length, inner, count, inner + length);
        else if (*type == '^')
            snprintf(text, capacity, "%s%s", inner,
                     length && inner[length - 1] == '*' ? "*" : " *");
        else
            snprintf(text, capacity, "%s %s", *type == 'j' ? "_Complex" : "_Atomic", inner);
    } else if (*type == '@') {
        spell_object(type + 1, text, capacity);
    } else if (*type == '{' || *type == '(') {
        const char *keyword = *type == '{' ? "struct" : "union";
        // The name of a C++ template's instance may hold parentheses.
        int length = type[1] == '?' ? 0 : (int)strcspn(type + 1, *type == '{' ? "=}" : "=)");
        snprintf(text, capacity, "%s%s%.*s", keyword, length ? " " : "", length, type + 1);
    } else if (types_bit_width(type)) {
        snprintf(text, capacity, "bit field : %zu", types_bit_width(type));
    } else {
        snprintf(text, capacity, "%s", simple_type(*type) ? simple_type(*type) : encoding);
    }
}

void types_spell(const char *encoding, char *text, size_t capacity) {
    spell(encoding && *encoding ? encoding : "-", text, capacity, 0);
}
