// The public calls that read type encodings: <objc/encoding.h>, and a method's arguments.
#include "base/encoding.h"
#include "base/fatal.h"
#include "base/memory.h"

#include <limits.h>
#include <objc/encoding.h>
#include <string.h>

static _Noreturn void refuse(const char *type) {
    fatal("type encoding \"%.200s\" is malformed, nested more than %d deep, or too large",
          type ? type : "(null)", ENCODING_MAX_DEPTH);
}

// The end of a string counts as a type of no size: callers walk signatures up to it.
static const char *parse_or_stop(const char *text, struct encoding_type *type) {
    if (!text) refuse(text);
    *type = (struct encoding_type){.align = 1};
    const char *end = *text ? encoding_parse(text, type) : text;
    if (!end) refuse(text);
    return end;
}

static struct encoding_type measure(const char *text) {
    struct encoding_type type;
    parse_or_stop(text, &type);
    return type;
}

const char *objc_measure_type(const char *type, size_t *size, size_t *alignment) {
    struct encoding_type parsed;
    const char *end = type ? encoding_parse(type, &parsed) : NULL;
    if (end && size) *size = parsed.size;
    if (end && alignment) *alignment = parsed.align;
    return end;
}

const char *objc_skip_type_qualifiers(const char *type) { return encoding_skip_qualifiers(type); }

const char *objc_skip_typespec(const char *type) {
    struct encoding_type ignored;
    return parse_or_stop(type, &ignored);
}

const char *objc_skip_argspec(const char *type) {
    return encoding_skip_offset(objc_skip_typespec(type));
}

size_t objc_sizeof_type(const char *type) { return measure(type).size; }

size_t objc_alignof_type(const char *type) { return measure(type).align; }

size_t objc_aligned_size(const char *type) {
    struct encoding_type parsed = measure(type);
    return round_up(parsed.size, parsed.align);
}

size_t objc_promoted_size(const char *type) { return round_up(measure(type).size, sizeof(void *)); }

unsigned objc_get_type_qualifiers(const char *type) {
    static const unsigned char flags[128] = {
        ['r'] = _F_CONST,  ['n'] = _F_IN,    ['o'] = _F_OUT,    ['N'] = _F_INOUT,
        ['O'] = _F_BYCOPY, ['R'] = _F_BYREF, ['V'] = _F_ONEWAY,
    };
    unsigned found = 0;
    for (const char *end = encoding_skip_qualifiers(type); type < end; type++)
        found |= flags[(unsigned char)*type];
    return found;
}

// During a walk, `prev_type` is the current member and `type` the next one; `record_size` is the
// bit at which the current member starts and `record_align` the bit at which it ends.
void objc_layout_structure(const char *type, struct objc_struct_layout *layout) {
    if (measure(type).size > UINT_MAX / 8) refuse(type);
    const char *record = encoding_skip_qualifiers(type);
    if (*record != '{' && *record != '(')
        fatal("objc_layout_structure: \"%.200s\" is neither a struct nor a union", type);
    *layout = (struct objc_struct_layout){record, encoding_first_member(record), NULL, 0, 0};
}

BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout) {
    if (encoding_ends_record(*layout->type)) return NO;
    struct encoding_type member;
    layout->prev_type = layout->type;
    layout->type = encoding_parse_member(layout->type, &member);
    if (*layout->original_type == '{')
        layout->record_size = (unsigned)encoding_member_position(&member, layout->record_align);
    layout->record_align = layout->record_size + (unsigned)encoding_member_bits(&member);
    return YES;
}

void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned int *offset,
                                    unsigned int *align, const char **type) {
    if (!layout->prev_type) fatal("objc_layout_structure_get_info: the walk is at no member");
    struct encoding_type member;
    encoding_parse_member(layout->prev_type, &member);
    if (offset) *offset = layout->record_size / 8;
    if (align) *align = (unsigned)member.align;
    if (type) *type = member.start;
}

static const char *method_entry(Method method, size_t index, size_t *length) {
    const char *signature = method ? method_getTypeEncoding(method) : NULL;
    *length = 0;
    return signature ? encoding_signature_entry(signature, index, length) : NULL;
}

static char *copy_entry(Method method, size_t index) {
    size_t length;
    const char *entry = method_entry(method, index, &length);
    return entry ? memcpy(memory_zeroed(length + 1), entry, length) : NULL;
}

// As strncpy does, pads with zeros, and leaves the terminator out when there is no room for it.
static void get_entry(Method method, size_t index, char *buffer, size_t capacity) {
    if (!buffer) return;
    size_t length;
    const char *entry = method_entry(method, index, &length);
    memset(buffer, 0, capacity);
    if (entry) memcpy(buffer, entry, length < capacity ? length : capacity);
}

unsigned int method_getNumberOfArguments(Method method) {
    const char *signature = method ? method_getTypeEncoding(method) : NULL;
    size_t entries = signature ? encoding_signature_count(signature) : 0;
    return entries ? (unsigned)(entries - 1) : 0;
}

char *method_copyReturnType(Method method) { return copy_entry(method, 0); }

char *method_copyArgumentType(Method method, unsigned int index) {
    return copy_entry(method, (size_t)index + 1);
}

void method_getReturnType(Method method, char *dst, size_t dst_len) {
    get_entry(method, 0, dst, dst_len);
}

void method_getArgumentType(Method method, unsigned int index, char *dst, size_t dst_len) {
    get_entry(method, (size_t)index + 1, dst, dst_len);
}
