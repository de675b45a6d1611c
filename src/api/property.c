// Properties, and their attribute strings.
//
// The attributes are separated by commas. Each is a name of one character, or a longer one in
// double quotes, and then its value.
#include "api/property.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "model/class.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

const char *property_getName(objc_property_t property) { return property ? property->name : NULL; }

const char *property_getAttributes(objc_property_t property) {
    return property ? property->attributes : NULL;
}

struct attribute {
    const char *name, *value;
    size_t name_length, value_length;
};

// Reads the attribute at `*text`, and moves past it. False at the end.
static bool next_attribute(const char **text, struct attribute *attribute) {
    while (*text && *(*text += strspn(*text, ","))) {
        const char *start = *text, *end = *text = strchrnul(start, ',');
        const char *quote = *start == '"' ? memchr(start + 1, '"', end - start - 1) : NULL;
        if (*start == '"' && !quote) continue;
        attribute->name = quote ? start + 1 : start;
        attribute->name_length = quote ? quote - attribute->name : 1;
        attribute->value = quote ? quote + 1 : start + 1;
        attribute->value_length = end - attribute->value;
        return true;
    }
    return false;
}

static const char *place_string(char **room, const char *text, size_t length) {
    const char *string = memcpy(*room, text, length);
    *room += length + 1;
    return string;
}

objc_property_attribute_t *property_copyAttributeList(objc_property_t property, unsigned *count) {
    const char *all = property_getAttributes(property);
    struct attribute attribute;
    size_t length = 0;
    for (const char *text = all; next_attribute(&text, &attribute);) length++;
    if (count) *count = length;
    if (!length) return NULL;

    objc_property_attribute_t *list =
        memory_zeroed((length + 1) * sizeof *list + strlen(all) + 2 * length);
    objc_property_attribute_t *next = list;
    char *room = (char *)(list + length + 1);
    for (const char *text = all; next_attribute(&text, &attribute); next++) {
        next->name = place_string(&room, attribute.name, attribute.name_length);
        next->value = place_string(&room, attribute.value, attribute.value_length);
    }
    return list;
}

char *property_copyAttributeValue(objc_property_t property, const char *name) {
    struct attribute attribute;
    const char *text = name ? property_getAttributes(property) : NULL;
    while (next_attribute(&text, &attribute))
        if (strlen(name) == attribute.name_length &&
            memcmp(name, attribute.name, attribute.name_length) == 0)
            return memcpy(memory_zeroed(attribute.value_length + 1), attribute.value,
                          attribute.value_length);
    return NULL;
}

// An attribute with a null value is left out.
struct span *property_make(const char *name, const objc_property_attribute_t *attributes,
                           unsigned count) {
    size_t size = strlen(name) + 2;
    for (unsigned i = 0; i < count; i++)
        if (attributes[i].value)
            size += strlen(attributes[i].name) + strlen(attributes[i].value) + strlen("\"\",");
    struct span *span = span_make(sizeof(struct objc_property), size);
    objc_property_t property = span->first;
    property->name = (char *)(property + 1);
    char *text = stpcpy((char *)(property + 1), name) + 1, *end = text;
    for (unsigned i = 0; i < count; i++) {
        if (!attributes[i].value) continue;
        const char *quote = strlen(attributes[i].name) != 1 ? "\"" : "";
        const char *parts[] = {end > text ? "," : "", quote, attributes[i].name, quote,
                               attributes[i].value};
        for (size_t part = 0; part < COUNT_OF(parts); part++) end = stpcpy(end, parts[part]);
    }
    atomic_init(&property->attributes, text);
    return span;
}

objc_property_t class_getProperty(Class cls, const char *name) {
    objc_property_t found = NULL;
    for (; cls && name && !found; cls = class_super(cls))
        found = named_find(&class_realized(cls)->properties, NAMED_PROPERTY, name);
    return found;
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *count) {
    return (objc_property_t *)span_copy_addresses(
        cls ? class_realized(cls)->properties.spans : NULL, count);
}

// A string that is replaced may still be in use, so each distinct one lasts as long as its class.
static const char *keep_with_class(Class cls, const char *text) {
    char *copy = memory_copy_string(text);
    char **kept = tsearch(copy, &class_rw(cls)->kept_strings, (comparison_fn_t)strcmp);
    if (!kept) fatal("out of memory while replacing a property of %s", class_rw(cls)->name);
    if (*kept != copy) free(copy);
    return *kept;
}

static bool add_property(Class cls, const char *name, const objc_property_attribute_t *attributes,
                         unsigned count, bool replaces) {
    if (!cls || !name) return false;
    classes_lock();
    class_realize_locked(cls);
    objc_property_t existing = NULL;
    Class declarer = cls;
    for (; declarer; declarer = class_super(declarer))
        if ((existing = named_find_locked(&class_rw(declarer)->properties, NAMED_PROPERTY, name)))
            break;
    if (!existing) {
        named_prepend(&class_rw(cls)->properties, NAMED_PROPERTY,
                      property_make(name, attributes, count));
    } else if (replaces) {
        struct span *made = property_make(name, attributes, count);
        existing->attributes =
            keep_with_class(declarer, ((objc_property_t)made->first)->attributes);
        span_free_chain(made);
    }
    classes_unlock();
    return !existing;
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned count) {
    return add_property(cls, name, attributes, count, false);
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count) {
    add_property(cls, name, attributes, count, true);
}
