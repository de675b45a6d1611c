// objcore isa: decodes an isa word or a tagged pointer, from this machine or from an Apple device.
#include "command.h"
#include "isa_layout.h"
#include "support.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BASIC_TAGS = 8, EXTENDED_TAG = 7 };

// Takes a word as debuggers print it: 0x or 0b digits, decimal, or a run of bare hex digits.
static uint64_t parse_word(const char *text) {
    static const char blank[] = " \t\r\n", hex[] = "0123456789abcdefABCDEF";
    const char *digits = after_prefix(text, "\xef\xbb\xbf") ? text + 3 : text;
    digits += strspn(digits, blank);
    size_t length = strcspn(digits, blank);
    bool alone = !digits[length + strspn(digits + length, blank)];
    int base = 10;
    if (strncasecmp(digits, "0x", 2) == 0 ||
        (strncasecmp(digits, "0b", 2) == 0 && strspn(digits + 2, "01") == length - 2)) {
        base = (digits[1] | ' ') == 'x' ? 16 : 2;
        digits += 2;
        length -= 2;
    } else if (length >= 8 && (digits[0] == '0' || strspn(digits, "0123456789") < length)) {
        base = 16;
    }
    char *end;
    errno = 0;
    uint64_t word = strtoull(digits, &end, base);
    if (!alone || !length || strspn(digits, hex) != length || end != digits + length)
        fail("'%s' is not a number", text);
    if (errno) fail("'%s' does not fit in 64 bits", text);
    return word;
}

static void print_field(const struct isa_field *field, uint64_t word) {
    unsigned last = field->first_bit + field->width - 1;
    uint64_t value = isa_field_value(field, word);
    bool in_hex = after_prefix(field->name, "shiftcls") || strcmp(field->name, "magic") == 0;
    printf("  %-6s %-18s %-16s %s\n",
           field->width == 1 ? format("%u", last) : format("%u-%u", field->first_bit, last),
           field->name, format(in_hex ? "0x%" PRIx64 : "%" PRIu64, value), field->meaning);
}

static uint64_t named_value(const struct isa_layout *layout, const char *name, uint64_t word) {
    for (const struct isa_field *field = layout->fields; field->name; field++)
        if (strcmp(field->name, name) == 0) return isa_field_value(field, word);
    return 0;
}

static bool magic_fits(const struct isa_layout *layout, uint64_t word) {
    return (word & layout->magic_mask) == layout->magic_value &&
           (layout->word_bits == 64 || word <= UINT32_MAX);
}

static void print_summary(const struct isa_layout *layout, uint64_t word) {
    const uint64_t unsigned_address = (UINT64_C(1) << 47) - 1;
    uint64_t class = word & layout->class_mask;
    if (!layout->class_mask)
        printf("class index   %" PRIu64 "\n", named_value(layout, "indexcls", word));
    else if (class > unsigned_address)
        printf("class         0x%" PRIx64 " (if signed: 0x%" PRIx64 " on macOS, 0x%" PRIx64
               " on iOS)\n",
               class, class & unsigned_address, class & isa_layout_named("arm64")->class_mask);
    else
        printf("class         0x%" PRIx64 "\n", class);

    uint64_t count = named_value(layout, "extra_rc", word);
    if (named_value(layout, "has_sidetable_rc", word))
        printf("retain count  %" PRIu64 ", plus what the side table holds\n", count);
    else
        printf("retain count  %" PRIu64 "%s\n", count, count ? "" : " (deallocating)");

    if (magic_fits(layout, word)) return;
    printf("\nThe magic is wrong: this is not a valid %s isa.\n", layout->name);
    for (size_t i = 0; i < ISA_LAYOUT_COUNT; i++)
        if (magic_fits(&isa_layouts[i], word))
            printf("It fits --layout %s.\n", isa_layouts[i].name);
}

static void print_isa(const struct isa_layout *layout, uint64_t word) {
    printf("0x%0*" PRIx64 ": a %s isa in the %s layout (%s)\n\n", (int)layout->word_bits / 4, word,
           word & 1 ? "packed" : "raw", layout->name, layout->devices);
    printf("  %-6s %-18s %-16s %s\n", "bits", "field", "value", "meaning");
    if (word & 1) {
        for (const struct isa_field *field = layout->fields; field->name; field++)
            print_field(field, word);
        putchar('\n');
        print_summary(layout, word);
        return;
    }
    print_field(&layout->fields[0], word);
    printf("\nclass         0x%" PRIx64 "%s\n", word,
           word % (layout->word_bits / 8) ? " (misaligned, so this is no isa)" : "");
    puts("retain count  kept outside the object");
}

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

static void print_tagged(const struct tagged_scheme *scheme, uint64_t word, uint64_t key,
                         const char *order) {
    if (!isa_field_value(&scheme->marker, word))
        fail("0x%" PRIx64 " is not a tagged pointer on %s: bit %u is clear", word, scheme->name,
             scheme->marker.first_bit);
    const uint64_t never_obfuscated = UINT64_C(3) << 62 | EXTENDED_TAG;
    bool plain = scheme == &high_bit && (word & never_obfuscated) == never_obfuscated;
    uint64_t decoded = plain ? word : word ^ (key & ~(UINT64_C(1) << scheme->marker.first_bit));
    if (order) decoded = (decoded & ~UINT64_C(7)) | unshuffle(decoded & 7, order);

    printf("0x%016" PRIx64 ": a tagged pointer in the %s scheme, ", word, scheme->name);
    puts(key || order ? format("0x%016" PRIx64 " once decoded", decoded)
                      : "taken as not obfuscated");
    printf("\n  %-6s %-18s %-16s %s\n", "bits", "field", "value", "meaning");
    uint64_t tag = isa_field_value(&scheme->tag, decoded);
    const struct isa_field *payload = &scheme->payload;
    print_field(&scheme->marker, decoded);
    print_field(&scheme->tag, decoded);
    if (tag == EXTENDED_TAG) {
        print_field(&scheme->extended_tag, decoded);
        tag = BASIC_TAGS + isa_field_value(&scheme->extended_tag, decoded);
        payload = &scheme->extended_payload;
    }
    print_field(payload, decoded);

    const char *class = conventional_class(tag);
    uint64_t value = isa_field_value(payload, decoded), sign = UINT64_C(1) << (payload->width - 1);
    printf("\ntag      %" PRIu64 "%s\n", tag, class ? format(" (%s, by convention)", class) : "");
    printf("payload  0x%" PRIx64 "%s\n", value,
           value & sign ? format(" (%" PRId64 " if signed)", (int64_t)((value ^ sign) - sign))
                        : "");
}

struct request {
    const char *layout, *key, *order, *word;
    bool tagged;
};

static struct request parse_request(char **arguments) {
    static const struct option options[] = {{"layout", required_argument, NULL, 'l'},
                                            {"tagged", no_argument, NULL, 't'},
                                            {"key", required_argument, NULL, 'k'},
                                            {"permutation", required_argument, NULL, 'p'},
                                            {0}};
    struct request request = {0};
    int count = 0;
    while (arguments[count]) count++;
    // getopt expects the subcommand's name first, which is where it still is.
    for (int option; (option = getopt_long(count + 1, arguments - 1, ":", options, NULL)) != -1;) {
        switch (option) {
        case 'l': request.layout = optarg; break;
        case 't': request.tagged = true; break;
        case 'k': request.key = optarg; break;
        case 'p': request.order = optarg; break;
        case ':': fail("%s needs a value", arguments[optind - 2]);
        default:
            fail("unknown option '%s'", optopt ? format("-%c", optopt) : arguments[optind - 2]);
        }
    }
    request.word = arguments[optind - 1];
    if (!request.word) fail("no word given");
    if (arguments[optind]) fail("unexpected '%s': isa decodes one word", arguments[optind]);
    return request;
}

static int decode(char **arguments) {
    struct request request = parse_request(arguments);
    const char *layout_name = request.layout, *key = request.key, *order = request.order;
    const char *text = request.word;
    bool tagged = request.tagged;
    const struct isa_layout *layout =
        layout_name ? isa_layout_named(layout_name) : isa_layout_native();
    if (!layout)
        fail("unknown layout '%s'; the layouts are x86_64, arm64, arm64e and indexed", layout_name);
    uint64_t word = parse_word(text);
    bool apple_arm = layout_name && after_prefix(layout->name, "arm64");

    if (!tagged && (key || order)) fail("%s needs --tagged", key ? "--key" : "--permutation");
    if (order && !apple_arm) fail("--permutation needs --layout arm64 or arm64e");
    if (layout->word_bits == 32 && tagged) fail("the indexed layout has no tagged pointers");
    if (layout->word_bits == 32 && word > UINT32_MAX)
        fail("'%s' does not fit in the 32 bits of an indexed isa", text);
    if (tagged)
        print_tagged(apple_arm ? &high_bit : &low_bit, word, key ? parse_word(key) : 0, order);
    else
        print_isa(layout, word);
    return 0;
}

const struct command isa_command = {
    .name = "isa",
    .usage = "[--layout x86_64|arm64|arm64e|indexed] [--tagged [--key KEY]] WORD",
    .summary = "Decode an isa word or a tagged pointer",
    .details = "WORD is hex (0x011d800100008001), decimal or binary (0b...).\n\n"
               "  --layout NAME       the device it came from; this machine's by default\n"
               "  --tagged            decode a tagged pointer, not an isa\n"
               "  --key KEY           the process's objc_debug_taggedpointer_obfuscator; leave it\n"
               "                      out if it ran with OBJC_DISABLE_TAG_OBFUSCATION=YES\n"
               "  --permutation LIST  on Apple's arm64, its objc_debug_tag60_permutations\n",
    .run = decode,
};
