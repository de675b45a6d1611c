// A recursive-descent parser of type encodings. See encoding.h.
#include "base/encoding.h"
#include "base/memory.h"

#include <string.h>

struct context {
    unsigned depth;
    bool members_are_named; // then a quoted word after '@' may be the next member's name
};

static const char *parse(const char *text, struct context context, struct encoding_type *type);

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static const char *parse_number(const char *text, uint64_t *number) {
    if (!is_digit(*text)) return NULL;
    for (*number = 0; is_digit(*text); text++) {
        *number = *number * 10 + (uint64_t)(*text - '0');
        if (*number > ENCODING_MAX_SIZE) return NULL;
    }
    return text;
}

static const char *skip_quoted(const char *text) {
    const char *end = strchr(text + 1, '"');
    return end ? end + 1 : NULL;
}

// On both targets every scalar is aligned to its size. 0 if `code` names none.
static size_t scalar_size(char code) {
    static const unsigned char sizes[128] = {
        ['c'] = 1, ['C'] = 1, ['B'] = 1, ['s'] = 2, ['S'] = 2,  [' '] = 2,  ['i'] = 4,
        ['I'] = 4, ['f'] = 4, ['l'] = 8, ['L'] = 8, ['q'] = 8,  ['Q'] = 8,  ['d'] = 8,
        ['*'] = 8, ['%'] = 8, ['#'] = 8, [':'] = 8, ['t'] = 16, ['T'] = 16, ['D'] = 16,
    };
    return (unsigned char)code < sizeof sizes ? sizes[(unsigned char)code] : 0;
}

// Clang writes nothing at all for a vector, so a pointer or an array may lack its element type.
static const char *parse_element(const char *text, struct context context,
                                 struct encoding_type *element) {
    if (!*text || is_digit(*text) || strchr("]})\"", *text)) {
        *element = (struct encoding_type){.align = 1};
        return text;
    }
    return parse(text, context, element);
}

// What may follow '@': a quoted class name, or '?' for a block and then its <signature>.
static const char *skip_object_detail(const char *text, struct context context) {
    if (*text == '"') {
        const char *end = skip_quoted(text);
        bool names_member =
            end && context.members_are_named && *end != '"' && !encoding_ends_record(*end);
        return names_member ? text : end;
    }
    if (*text != '?') return text;
    if (*++text != '<') return text;
    context.members_are_named = false;
    struct encoding_type ignored;
    for (text++; text && *text != '>';) text = parse(text, context, &ignored);
    return text ? text + 1 : NULL;
}

// Apple spells a bit-field as its width; GNU as its position, declared type and width.
static const char *parse_bitfield(const char *text, struct encoding_type *type) {
    text = parse_number(text, &type->bit_width);
    if (!text) return NULL;
    type->is_bitfield = true;
    type->bit_position = ENCODING_NO_POSITION;
    type->align = type->bit_width > 64 ? 16 : type->bit_width > 32 ? 8 : 4;
    if (*text && strchr("cCBsSiIlLqQtT", *text) && is_digit(text[1])) {
        type->bit_position = type->bit_width;
        type->align = scalar_size(*text);
        text = parse_number(text + 1, &type->bit_width);
    }
    type->size = (type->bit_width + 7) / 8;
    return type->bit_width <= 128 ? text : NULL;
}

static const char *parse_array(const char *text, struct context context,
                               struct encoding_type *type) {
    uint64_t count = 0;
    struct encoding_type element;
    context.members_are_named = false;
    text = parse_number(text, &count);
    if (text) text = parse_element(text, context, &element);
    if (!text || *text != ']') return NULL;
    if (count && element.size > ENCODING_MAX_SIZE / count) return NULL;
    type->size = element.size * count;
    type->align = element.align;
    return text + 1;
}

// GCC's spelling: ![size,alignment element].
static const char *parse_vector(const char *text, struct context context,
                                struct encoding_type *type) {
    uint64_t size = 0;
    uint64_t align = 0;
    struct encoding_type element;
    if (*text != '[' || !(text = parse_number(text + 1, &size))) return NULL;
    if (*text != ',' || !(text = parse_number(text + 1, &align))) return NULL;
    text = parse(text, context, &element);
    if (!text || *text != ']' || align == 0 || (align & (align - 1))) return NULL;
    type->size = size;
    type->align = align;
    return text + 1;
}

static const char *parse_member(const char *text, struct context context,
                                struct encoding_type *member) {
    context.members_are_named = *text == '"';
    if (!context.members_are_named) return parse(text, context, member);
    const char *start = skip_quoted(text);
    text = start ? parse_element(start, context, member) : NULL;
    member->start = start;
    return text;
}

static const char *parse_record(const char *text, struct context context,
                                struct encoding_type *type) {
    bool is_union = *text == '(';
    uint64_t used = 0;
    for (text = encoding_first_member(text); text && !encoding_ends_record(*text);) {
        struct encoding_type member;
        text = parse_member(text, context, &member);
        if (!text) return NULL;
        uint64_t start = is_union ? 0 : encoding_member_position(&member, used);
        uint64_t end = start + encoding_member_bits(&member);
        if (end > ENCODING_MAX_SIZE * 8) return NULL;
        if (end > used) used = end;
        bool only_pads = member.is_bitfield && member.bit_width == 0;
        if (member.align > type->align && !only_pads) type->align = member.align;
    }
    if (!text || *text != (is_union ? ')' : '}')) return NULL;
    type->size = round_up((used + 7) / 8, type->align);
    return text + 1;
}

// _Complex is a pair; clang pads a small _Atomic to a power of two and aligns it to that.
static const char *parse_modified(const char *text, struct context context,
                                  struct encoding_type *type) {
    struct encoding_type base;
    const char *end = parse(text + 1, context, &base);
    if (!end) return NULL;
    type->size = *text == 'j' ? base.size * 2 : base.size;
    type->align = base.align;
    if (*text == 'A' && base.size > 0 && base.size <= 16) {
        while (type->align < base.size) type->align *= 2;
        type->size = type->align;
    }
    return type->size <= ENCODING_MAX_SIZE ? end : NULL;
}

static const char *parse(const char *text, struct context context, struct encoding_type *type) {
    *type = (struct encoding_type){.start = text, .align = 1};
    if (++context.depth > ENCODING_MAX_DEPTH) return NULL;
    while (*text && strchr("rnNoORV", *text)) text++;
    struct encoding_type pointee;
    switch (*text) {
    case 'v':
    case '?': return text + 1;
    case '@':
        type->size = type->align = sizeof(void *);
        return skip_object_detail(text + 1, context);
    case '^':
        type->size = type->align = sizeof(void *);
        return parse_element(text + 1, context, &pointee);
    case 'b': return parse_bitfield(text + 1, type);
    case '[': return parse_array(text + 1, context, type);
    case '!': return parse_vector(text + 1, context, type);
    case '{':
    case '(': return parse_record(text, context, type);
    case 'j':
    case 'A': return parse_modified(text, context, type);
    default: type->size = type->align = scalar_size(*text); return type->size ? text + 1 : NULL;
    }
}

const char *encoding_skip_qualifiers(const char *text) { return text + strspn(text, "rnNoORVA"); }

const char *encoding_parse(const char *text, struct encoding_type *type) {
    return parse(text, (struct context){}, type);
}

const char *encoding_skip_offset(const char *text) {
    if (*text == '+') text++;
    if (*text == '-') text++;
    while (is_digit(*text)) text++;
    return text;
}

// A vector result leaves a signature that starts with its frame size.
static const char *skip_entry_type(const char *text) {
    struct encoding_type ignored;
    return is_digit(*text) ? text : encoding_parse(text, &ignored);
}

const char *encoding_signature_entry(const char *signature, size_t index, size_t *length) {
    for (const char *end; (end = skip_entry_type(signature)); index--) {
        if (index == 0) {
            *length = (size_t)(end - signature);
            return signature;
        }
        signature = encoding_skip_offset(end);
    }
    return NULL;
}

size_t encoding_signature_count(const char *signature) {
    size_t count = 0;
    for (const char *end; (end = skip_entry_type(signature)); count++)
        signature = encoding_skip_offset(end);
    return count;
}

// The name of a C++ template may hold brackets of its own: {function<void (int)>=...}.
const char *encoding_first_member(const char *text) {
    size_t open = 0;
    for (text++; *text; text++) {
        if (*text == '(' || *text == '{') open++;
        if (*text == '=' && open == 0) return text + 1;
        if (encoding_ends_record(*text) && open-- == 0) return text;
    }
    return NULL;
}

const char *encoding_parse_member(const char *text, struct encoding_type *member) {
    return parse_member(text, (struct context){}, member);
}

uint64_t encoding_member_position(const struct encoding_type *member, uint64_t used) {
    uint64_t unit = (uint64_t)member->align * 8;
    if (!member->is_bitfield) return round_up(used, unit);
    if (member->bit_position != ENCODING_NO_POSITION) return member->bit_position;
    bool fits_unit = member->bit_width > 0 && used % unit + member->bit_width <= unit;
    return fits_unit ? used : round_up(used, unit);
}
