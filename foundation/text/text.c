// Unit-by-unit operations on text.
#include "text/text.h"

#include <string.h>

static unsigned unit_bits(Text text) {
    uint16_t bits = 0;
    if (text.wide)
        for (size_t i = 0; i < text.length; i++) bits |= ((const uint16_t *)text.units)[i];
    else
        for (size_t i = 0; i < text.length; i++) bits |= ((const uint8_t *)text.units)[i];
    return bits;
}

// Goes by blocks, each of which the compiler can vectorize.
bool text_is_below(Text text, unsigned limit) {
    enum { block = 256 };
    for (; text.length > block; text = text_from(text, block))
        if (unit_bits(text_slice(text, 0, block)) >= limit) return false;
    return unit_bits(text) < limit;
}

void text_copy(void *destination, bool wide, Text text) {
    if (text.length == 0) return;
    if (wide == text.wide)
        memcpy(destination, text.units, text_size(text));
    else if (wide)
        for (size_t i = 0; i < text.length; i++)
            ((uint16_t *)destination)[i] = ((const uint8_t *)text.units)[i];
    else
        for (size_t i = 0; i < text.length; i++)
            ((uint8_t *)destination)[i] = (uint8_t)((const uint16_t *)text.units)[i];
}

int text_compare(Text first, Text second) {
    size_t common = first.length < second.length ? first.length : second.length;
    int order = 0;
    if (!first.wide && !second.wide)
        order = memcmp(first.units, second.units, common);
    else
        for (size_t i = 0; i < common && order == 0; i++)
            order = text_at(first, i) - text_at(second, i);
    return order ? order : (first.length > common) - (second.length > common);
}

// Rabin-Karp over units, from either end. The rolling sum keeps repetitive text from costing the
// product of the two lengths.
static size_t find_rolling(Text haystack, Text needle, bool backwards) {
    const uint64_t base = 0x100000001b3;
    uint64_t wanted = 0, sum = 0, oldest_weight = 1;
    size_t width = needle.length, last = haystack.length - 1;
    for (size_t i = 0; i < width; i++) {
        wanted = wanted * base + text_at(needle, backwards ? width - 1 - i : i);
        oldest_weight *= base;
    }
    for (size_t i = 0; i <= last; i++) {
        sum = sum * base + text_at(haystack, backwards ? last - i : i);
        if (i >= width)
            sum -= oldest_weight * text_at(haystack, backwards ? last - i + width : i - width);
        if (sum != wanted || i + 1 < width) continue;
        size_t start = backwards ? last - i : i + 1 - width;
        if (text_equal(text_slice(haystack, start, width), needle)) return start;
    }
    return text_absent;
}

size_t text_find(Text haystack, Text needle) {
    if (needle.length == 0 || needle.length > haystack.length) return text_absent;
    if (haystack.wide || needle.wide) return find_rolling(haystack, needle, false);
    const char *found = memmem(haystack.units, haystack.length, needle.units, needle.length);
    return found ? (size_t)(found - (const char *)haystack.units) : text_absent;
}

size_t text_find_last(Text haystack, Text needle) {
    if (needle.length == 0 || needle.length > haystack.length) return text_absent;
    return find_rolling(haystack, needle, true);
}
