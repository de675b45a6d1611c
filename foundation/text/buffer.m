// Growth of text buffers, and their conversion from and to UTF-8.
#import "text/buffer.h"

#include <unistr.h>

enum { replacement_character = 0xfffd };

static void buffer_move(TextBuffer *buffer, size_t capacity, bool wide) {
    Text old = buffer->text;
    void *units;
    if (buffer->on_heap && wide == old.wide) {
        units = memory_resize((void *)old.units, capacity, 1);
    } else {
        units = memory_resize(NULL, capacity, 1);
        text_copy(units, wide, old);
        buffer_free(buffer);
    }
    *buffer = (TextBuffer){{units, old.length, wide}, capacity, true};
}

// Going backwards, each wide unit lands on narrow ones that have been read already.
static void widen_in_place(Text *text) {
    unsigned char *bytes = (unsigned char *)text->units;
    for (size_t i = text->length; i-- > 0;) {
        uint16_t unit = bytes[i];
        memcpy(bytes + 2 * i, &unit, sizeof unit);
    }
    text->wide = true;
}

void *buffer_reserve(TextBuffer *buffer, size_t extra, bool wide) {
    wide |= buffer->text.wide;
    size_t needed = extra > PTRDIFF_MAX / 4 ? SIZE_MAX : (buffer->text.length + extra) << wide;
    if (needed > buffer->capacity)
        buffer_move(buffer, MAX(memory_grown(buffer->capacity, needed), 128u), wide);
    else if (wide != buffer->text.wide)
        widen_in_place(&buffer->text);
    return (char *)buffer->text.units + text_size(buffer->text);
}

void buffer_replace(TextBuffer *buffer, NSRange range, Text text) {
    bool wide = buffer->text.wide || (text.wide && text_unit_bits(text) >= 0x80);
    buffer_reserve(buffer, text.length > range.length ? text.length - range.length : 0, wide);
    Text tail = text_from(buffer->text, NSMaxRange(range));
    char *start = (char *)text_from(buffer->text, range.location).units;
    if (tail.length > 0 && text.length != range.length)
        memmove(start + (text.length << wide), tail.units, text_size(tail));
    text_copy(start, wide, text);
    buffer->text.length += text.length - range.length;
}

void buffer_append_repeated(TextBuffer *buffer, char ascii, size_t count) {
    if (count == 0) return;
    void *end = buffer_reserve(buffer, count, false);
    if (buffer->text.wide)
        for (size_t i = 0; i < count; i++) ((uint16_t *)end)[i] = (uint16_t)ascii;
    else
        memset(end, ascii, count);
    buffer->text.length += count;
}

void buffer_append_character(TextBuffer *buffer, uint32_t character) {
    uint16_t units[2] = {character > 0x10ffff ? replacement_character : (uint16_t)character};
    bool is_pair = character > 0xffff && u16_uctomb(units, character, 2) == 2;
    buffer_append(buffer, text_wide(units, is_pair ? 2 : 1));
}

bool buffer_append_utf8(TextBuffer *buffer, const char *bytes, size_t size) {
    if (text_unit_bits(text_narrow(bytes, size)) < 0x80) {
        buffer_append(buffer, text_narrow(bytes, size));
        return true;
    }
    uint16_t *start = buffer_reserve(buffer, size, true), *end = start;
    bool valid = true;
    for (size_t at = 0; at < size;) {
        ucs4_t character;
        int taken = u8_mbtouc(&character, (const uint8_t *)bytes + at, size - at);
        if (character == replacement_character)
            valid &= taken == 3 && memcmp(bytes + at, "\xef\xbf\xbd", 3) == 0;
        end += u16_uctomb(end, character, 2);
        at += (size_t)taken;
    }
    buffer->text.length += (size_t)(end - start);
    return valid;
}

char *text_copy_lossy_utf8(Text text, size_t *size) {
    uint8_t *start = memory_resize(NULL, text.length, 3), *end = start;
    for (size_t at = 0; at < text.length;) {
        uint32_t character = text_next(text, &at);
        if (unit_is_lead(character) || unit_is_trail(character)) character = replacement_character;
        end += u8_uctomb(end, character, 4);
    }
    *size = (size_t)(end - start);
    return (char *)start;
}
