// Descriptions of collections, in the old property-list style and exactly as a Mac lays it out: a
// nested collection is indented once by its parent and once more by itself.
#import "collections/collection.h"
#import "text/format.h"

enum { indent_width = 4 };

static bool needs_quotes(Text text) {
    for (size_t i = 0; i < text.length; i++) {
        unsigned unit = text_at(text, i);
        if (!unit_is_digit(unit) && (unit | 0x20) - 'a' >= 26) return true;
    }
    return text.length == 0;
}

static void append_quoted(TextBuffer *buffer, Text text) {
    static const char escaped[] = "\"\\\a\b\t\n\v\f\r", letters[] = "\"\\abtnvfr";
    if (!needs_quotes(text)) {
        buffer_append(buffer, text);
        return;
    }
    buffer_append_literal(buffer, "\"");
    for (size_t i = 0; i < text.length; i++) {
        unsigned unit = text_at(text, i);
        const char *special = unit < 0x80 ? memchr(escaped, (int)unit, sizeof escaped - 1) : NULL;
        if (special)
            format_append(buffer, @"\\%c", letters[special - escaped]);
        else if (unit >= 0x80)
            format_append(buffer, @"\\U%04x", unit);
        else
            buffer_append(buffer, text_narrow(&(char){(char)unit}, 1));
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
