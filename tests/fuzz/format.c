// A libFuzzer target for the format-string parser. .ci/checks/fuzz builds it.
// flags: -std=gnu23 -Ifoundation
#include "text/directive.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition) {
    if (!condition) abort();
}

// The formatter indexes its table of arguments by these without a further check.
static void check_source(int source, ArgumentKind kind, const uint8_t *kinds, size_t count,
                         size_t *next) {
    if (source == source_none || !kinds) return;
    size_t index = source == source_next ? (*next)++ : (size_t)source - 1;
    require(index < count);
    require(kinds[index] == kind || (kinds[index] == argument_word && kind == argument_int));
}

// Returns a digest of the directives.
static size_t check_format(Text format) {
    uint8_t table[format_position_limit];
    size_t count = 0, next = 0, digest = 0;
    const uint8_t *kinds = directive_collect_kinds(format, table, &count) ? NULL : table;
    require(count <= format_position_limit);
    for (size_t at = 0; at < format.length;) {
        if (text_at(format, at++) != '%') continue;
        size_t start = at;
        Directive directive;
        bool within_limits = directive_parse(format, &at, &directive);
        require(at >= start && at <= format.length && (within_limits || !kinds));
        if (!within_limits) break;
        require(directive.width >= 0 && directive.width <= format_width_limit);
        require(directive.precision <= format_width_limit);
        require((directive.source == source_none) == (directive.kind == argument_none));
        check_source(directive.width_source, argument_int, kinds, count, &next);
        check_source(directive.precision_source, argument_int, kinds, count, &next);
        check_source(directive.source, directive.kind, kinds, count, &next);
        digest = digest * 31 + at + (size_t)directive.width + (size_t)directive.conversion;
    }
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint16_t *units = malloc(size * sizeof *units + 1);
    for (size_t i = 0; i < size; i++) units[i] = data[i] < 0x80 ? data[i] : data[i] << 8 | 'd';
    require(check_format(text_narrow((const char *)data, size)) ==
            check_format(text_wide(units, size)));
    free(units);
    return 0;
}
