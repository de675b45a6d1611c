// A libFuzzer target for property attribute strings. .ci/checks/fuzz builds it.
// flags: -std=gnu23 -Isrc/abi/apple
#include "api/property.h"
#include "abi.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Lookup finds the first attribute of each name.
static void check_lookup(objc_property_t property, const objc_property_attribute_t *list,
                         unsigned index) {
    unsigned first = 0;
    while (strcmp(list[first].name, list[index].name) != 0) first++;
    char *value = property_copyAttributeValue(property, list[index].name);
    assert(value && strcmp(value, list[first].value) == 0);
    free(value);
}

// Writing the list out and reading it again changes nothing.
static void check_round_trip(const objc_property_attribute_t *list, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (!*list[i].name) return; // it has no spelling
    struct span *span = property_make("copy", list, count);
    unsigned count_again;
    objc_property_attribute_t *again = property_copyAttributeList(span->first, &count_again);
    assert(count_again == count);
    for (unsigned i = 0; i < count; i++)
        assert(!strcmp(again[i].name, list[i].name) && !strcmp(again[i].value, list[i].value));
    free(again);
    free(span);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup(size ? (const char *)data : "", size);
    struct objc_property property = {.name = "fuzzed", .attributes = text};
    unsigned count;
    objc_property_attribute_t *list = property_copyAttributeList(&property, &count);
    assert(count ? !list[count].name : !list);
    for (unsigned i = 0; i < count; i++) check_lookup(&property, list, i);
    check_round_trip(list, count);
    free(list);
    free(text);
    return 0;
}
