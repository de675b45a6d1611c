// Descriptions of collections, in the old property-list style and exactly as a Mac lays it out: a
// nested collection is indented once by its parent and once more by itself.
#import "collections/collection.h"
#import "text/format.h"

enum { indent_width = 4, longest_escape = 6 };

static bool needs_quotes(Text text) {
    for (size_t i = 0; i < text.length; i++) {
        unsigned unit = text_at(text, i);
        if (!unit_is_digit(unit) && (unit | 0x20) - 'a' >= 26) return true;
    }
    return text.length == 0;
}

// Writes a unit as it stands between quotes, and returns the length of that.
static inline size_t spell_unit(char spelling[longest_escape], unsigned unit) {
    spelling[0] = '\\';
    if (unit >= 0x80) {
        spelling[1] = 'U';
        for (int i = 0; i < 4; i++) spelling[2 + i] = "0123456789abcdef"[unit >> (12 - 4 * i) & 15];
        return longest_escape;
    }
    bool is_control = unit >= '\a' && unit <= '\r';
    bool is_escaped = is_control || unit == '"' || unit == '\\';
    spelling[is_escaped] = is_control ? "abtnvfr"[unit - '\a'] : (char)unit;
    return 1 + is_escaped;
}

static void append_quoted(TextBuffer *buffer, Text text) {
    if (!needs_quotes(text)) {
        buffer_append(buffer, text);
        return;
    }
    buffer_append_literal(buffer, "\"");
    for (size_t i = 0; i < text.length; i++) {
        char spelling[longest_escape];
        buffer_append(buffer, text_narrow(spelling, spell_unit(spelling, text_at(text, i))));
    }
    buffer_append_literal(buffer, "\"");
}

static void append_indent(TextBuffer *buffer, size_t level) {
    buffer_append_repeated(buffer, ' ', level * indent_width);
}

static void append_object(TextBuffer *buffer, id object, size_t level);

static void append_list(TextBuffer *buffer, id list, const char *open, const char *close,
                        size_t level) {
    GUARD_NESTING();
    append_indent(buffer, level);
    const char *before = open;
    for (id object in list) {
        format_append(buffer, @"%s\n", before);
        append_indent(buffer, level + 1);
        append_object(buffer, object, level + 1);
        before = ",";
    }
    format_append(buffer, @"%s\n%*s%s", before == open ? open : "", (int)level * indent_width, "",
                  close);
}

// Keys are sorted if they are all strings, or all numbers.
static NSArray *keys_in_order(NSDictionary *dictionary) {
    NSArray *keys = dictionary.allKeys;
    Class kind =
        descends_from(keys.firstObject, CLASS(NSString)) ? [NSString class] : [NSNumber class];
    for (id key in keys)
        if (!descends_from(key, kind)) return keys;
    return [keys sortedArrayUsingSelector:@selector(compare:)];
}

static void append_dictionary(TextBuffer *buffer, NSDictionary *dictionary, size_t level) {
    GUARD_NESTING();
    append_indent(buffer, level);
    buffer_append_literal(buffer, "{\n");
    for (id key in keys_in_order(dictionary)) {
        append_indent(buffer, level + 1);
        append_object(buffer, key, level + 1);
        buffer_append_literal(buffer, " = ");
        append_object(buffer, [dictionary objectForKey:key], level + 1);
        buffer_append_literal(buffer, ";\n");
    }
    append_indent(buffer, level);
    buffer_append_literal(buffer, "}");
}

static void append_object(TextBuffer *buffer, id object, size_t level) {
    Class cluster = collection_cluster(object);
    if (cluster == CLASS(NSArray))
        append_list(buffer, object, "(", ")", level);
    else if (cluster == CLASS(NSDictionary))
        append_dictionary(buffer, object, level);
    else if (cluster == CLASS(NSSet))
        append_list(buffer, object, "{(", ")}", level);
    else if (descends_from(object, [NSData class]))
        format_object(buffer, object);
    else
        append_quoted(buffer, TEXT_OF([object description] ?: @"(null)"));
}

NSString *collection_describe(id collection) {
    SCOPED_BUFFER(buffer);
    append_object(&buffer, collection, 0);
    return string_with_text(buffer.text);
}
