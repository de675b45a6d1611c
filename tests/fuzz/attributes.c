// A libFuzzer target for property attributes. Link it with src/api/attributes.c and, from src/base,
// span.c, memory.c and fatal.c; compile with -Isrc -Isrc/abi/apple -Iinclude.
#include "abi.h"
#include "api/property.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition) {
    if (!condition) abort();
}

// The first attribute of each name is found by that name.
static void check_values(objc_property_t property, const objc_property_attribute_t *list) {
    for (const objc_property_attribute_t *each = list; each && each->name; each++) {
        const objc_property_attribute_t *first = list;
        while (strcmp(first->name, each->name) != 0) first++;
        char *value = property_copyAttributeValue(property, each->name);
        require(value && strcmp(value, first->value) == 0);
        free(value);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup(size ? (const char *)data : "", size);
    struct objc_property parsed = {"name", text};
    unsigned count, count_again;
    objc_property_attribute_t *list = property_copyAttributeList(&parsed, &count);
    require(count ? !list[count].name : !list);
    check_values(&parsed, list);

    // Writing the list out and reading it back changes nothing.
    struct span *written = property_make("name", list, count);
    objc_property_attribute_t *again = property_copyAttributeList(written->first, &count_again);
    require(count_again == count);
    for (unsigned i = 0; i < count; i++)
        require(!strcmp(list[i].name, again[i].name) && !strcmp(list[i].value, again[i].value));
    free(again);
    free(written);
    free(list);
    free(text);
    return 0;
}
