// objcore isa: decodes an isa word or a tagged pointer, from this machine or from an Apple device.
#include "command.h"
#include "isa_layout.h"
#include "support.h"
#include "tagged.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    printf("0x%0*" PRIx64 ": a %s isa in the %s layout (%s)\n", (int)layout->word_bits / 4, word,
           word & 1 ? "packed" : "raw", layout->name, layout->devices);
    isa_print_heading();
    if (word & 1) {
        for (const struct isa_field *field = layout->fields; field->name; field++)
            isa_print_field(field, word);
        putchar('\n');
        print_summary(layout, word);
        return;
    }
    isa_print_field(&layout->fields[0], word);
    printf("\nclass         0x%" PRIx64 "%s\n", word,
           word % (layout->word_bits / 8) ? " (misaligned, so this is no isa)" : "");
    puts("retain count  kept outside the object");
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
    struct request request = {};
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
    const struct isa_layout *layout =
        request.layout ? isa_layout_named(request.layout) : isa_layout_native();
    if (!layout)
        fail("unknown layout '%s'; the layouts are x86_64, arm64, arm64e and indexed",
             request.layout);
    uint64_t word = parse_word(request.word);
    bool is_apple_arm = request.layout && after_prefix(layout->name, "arm64");

    if (!request.tagged && (request.key || request.order))
        fail("%s needs --tagged", request.key ? "--key" : "--permutation");
    if (request.order && !is_apple_arm) fail("--permutation needs --layout arm64 or arm64e");
    if (layout->word_bits == 32 && request.tagged)
        fail("the indexed layout has no tagged pointers");
    if (layout->word_bits == 32 && word > UINT32_MAX)
        fail("'%s' does not fit in the 32 bits of an indexed isa", request.word);
    if (request.tagged)
        tagged_print(word, is_apple_arm, request.key ? parse_word(request.key) : 0, request.order);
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
