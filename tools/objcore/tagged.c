#include "tagged.h"

#include "isa_layout.h"
#include "support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BASIC_TAGS = 8, EXTENDED_TAG = 7 };

static const char *conventional_class(uint64_t tag) {
    static const char *const names[] = {
        [0] = "NSAtom",      [2] = "NSString",           [3] = "NSNumber",
        [4] = "NSIndexPath", [5] = "NSManagedObjectID",  [6] = "NSDate",
        [16] = "NSColor",    [17] = "UIColor",           [18] = "CGColor",
        [19] = "NSIndexSet", [20] = "NSMethodSignature", [136] = "a constant CFString",
    };
    return tag < COUNT(names) ? names[tag] : NULL;
}

// Apple's arm64 runtime also shuffles the basic tags; `order` lists what each is stored as.
static uint64_t unshuffle(uint64_t stored, const char *order) {
    char digits[BASIC_TAGS + 1] = "";
    size_t count = 0;
    for (const char *next = order; *next; next++) {
        if (strchr(", {}", *next)) continue;
        if (*next < '0' || *next > '7' || strchr(digits, *next))
            fail("'%s' is not an order of the tags 0 to 7", order);
        digits[count++] = *next;
    }
    if (count != BASIC_TAGS) fail("'%s' is not an order of the tags 0 to 7", order);
    return (uint64_t)(strchr(digits, (int)('0' + stored)) - digits);
}

struct tagged_scheme {
    const char *name;
    struct isa_field marker, tag, payload, extended_tag, extended_payload;
};

static const struct tagged_scheme low_bit = {
    "x86_64",
    {"tagged", 0, 1, "a value, not an address"},
    {"tag", 1, 3, "selects the class; 7 means extended"},
    {"payload", 4, 60, "the value"},
    {"extended tag", 4, 8, "selects the class, counting from 8"},
    {"payload", 12, 52, "the value"},
};

static const struct tagged_scheme high_bit = {
    "arm64",
    {"tagged", 63, 1, "a value, not an address"},
    {"tag", 0, 3, "selects the class; 7 means extended"},
    {"payload", 3, 60, "the value"},
    {"extended tag", 55, 8, "selects the class, counting from 8"},
    {"payload", 3, 52, "the value"},
};

void tagged_print(uint64_t word, bool is_apple_arm, uint64_t key, const char *order) {
    const struct tagged_scheme *scheme = is_apple_arm ? &high_bit : &low_bit;
    if (!isa_field_value(&scheme->marker, word))
        fail("0x%" PRIx64 " is not a tagged pointer on %s: bit %u is clear", word, scheme->name,
             scheme->marker.first_bit);
    const uint64_t never_obfuscated = UINT64_C(3) << 62 | EXTENDED_TAG;
    bool plain = is_apple_arm && (word & never_obfuscated) == never_obfuscated;
    uint64_t decoded = plain ? word : word ^ (key & ~(UINT64_C(1) << scheme->marker.first_bit));
    if (order) decoded = (decoded & ~UINT64_C(7)) | unshuffle(decoded & 7, order);

    printf("0x%016" PRIx64 ": a tagged pointer in the %s scheme, ", word, scheme->name);
    puts(key || order ? format("0x%016" PRIx64 " once decoded", decoded)
                      : "taken as not obfuscated");
    isa_print_heading();
    uint64_t tag = isa_field_value(&scheme->tag, decoded);
    const struct isa_field *payload = &scheme->payload;
    isa_print_field(&scheme->marker, decoded);
    isa_print_field(&scheme->tag, decoded);
    if (tag == EXTENDED_TAG) {
        isa_print_field(&scheme->extended_tag, decoded);
        tag = BASIC_TAGS + isa_field_value(&scheme->extended_tag, decoded);
        payload = &scheme->extended_payload;
    }
    isa_print_field(payload, decoded);

    const char *class = conventional_class(tag);
    uint64_t value = isa_field_value(payload, decoded), sign = UINT64_C(1) << (payload->width - 1);
    printf("\ntag      %" PRIu64 "%s\n", tag, class ? format(" (%s, by convention)", class) : "");
    printf("payload  0x%" PRIx64 "%s\n", value,
           value & sign ? format(" (%" PRId64 " if signed)", (int64_t)((value ^ sign) - sign))
                        : "");
}
