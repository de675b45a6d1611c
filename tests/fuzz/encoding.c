// A libFuzzer target for the type-encoding parser. .ci/checks/fuzz builds it.
// flags: -std=gnu23
#include "base/encoding.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition) {
    if (!condition) abort();
}

// Every member of a record that parsed must parse too, and lie inside it.
static void check_members(const char *record, const struct encoding_type *type, const char *end) {
    uint64_t used = 0;
    const char *text = encoding_first_member(record);
    while (!encoding_ends_record(*text)) {
        struct encoding_type member;
        const char *next = encoding_parse_member(text, &member);
        require(next > text && next < end);
        uint64_t start = *record == '{' ? encoding_member_position(&member, used) : 0;
        uint64_t stop = start + encoding_member_bits(&member);
        require(stop <= (uint64_t)type->size * 8);
        if (stop > used) used = stop;
        text = next;
    }
    require(text + 1 == end);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup(size ? (const char *)data : "", size);
    size_t length = strlen(text);
    struct encoding_type type;
    const char *end = encoding_parse(text, &type);
    if (end) {
        require(end > text && end <= text + length);
        require(type.size <= ENCODING_MAX_SIZE && __builtin_popcountl(type.align) == 1);
        if (*text == '{' || *text == '(') check_members(text, &type, end);
    }
    size_t count = encoding_signature_count(text);
    size_t entry_length;
    require(!encoding_signature_entry(text, count, &entry_length));
    require(count == 0 || encoding_signature_entry(text, count - 1, &entry_length));
    free(text);
    return 0;
}
