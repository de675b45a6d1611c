// Growth of text buffers, and their conversion from and to UTF-8.
#import "text/buffer.h"

#include <unistr.h>

enum { replacement_character = 0xfffd };

static void buffer_move(TextBuffer *buffer, size_t front, size_t capacity, bool wide) {
    Text old = buffer->text;
    char *storage;
    if (buffer->on_heap && wide == old.wide && front == 0 && buffer->front == 0) {
        storage = memory_resize((void *)old.units, capacity, 1);
    } else {
        storage = memory_resize(NULL, front + capacity, 1);
        text_copy(storage + front, wide, old);
        buffer_free(buffer);
    }
    *buffer = (TextBuffer){{storage + front, old.length, wide}, capacity, front, true};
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

// Wide units need an even front.
static size_t even(size_t size) { return size & ~(size_t)1; }

// A front that is in use keeps a share, so that neither end can force a move at every step.
void *buffer_reserve(TextBuffer *buffer, size_t extra, bool wide) {
    wide |= buffer->text.wide;
    size_t needed =
        extra > PTRDIFF_MAX / 4 ? SIZE_MAX / 2 + 1 : (buffer->text.length + extra) << wide;
    size_t front = even(MIN(buffer->front, text_size(buffer->text) / 2));
    if (needed > buffer->capacity)
        buffer_move(buffer, front, MAX(memory_grown(buffer->capacity, needed), 128u), wide);
    else if (wide && buffer->front % 2)
        buffer_move(buffer, front, buffer->capacity, wide);
    else if (wide != buffer->text.wide)
        widen_in_place(&buffer->text);
    return (char *)buffer->text.units + text_size(buffer->text);
}

// Each of these makes a range `length` units long, by moving the text on one side of it.

static void resize_by_head(TextBuffer *buffer, NSRange range, size_t length) {
    bool wide = buffer->text.wide;
    ptrdiff_t growth = (ptrdiff_t)((length - range.length) << wide);
    if (growth > (ptrdiff_t)buffer->front)
        buffer_move(buffer, even((size_t)growth + text_size(buffer->text)), buffer->capacity, wide);
    char *units = (char *)buffer->text.units;
    buffer->text.units = memmove(units - growth, units, range.location << wide);
    buffer->front -= (size_t)growth;
    buffer->capacity += (size_t)growth;
}

static void resize_by_tail(TextBuffer *buffer, NSRange range, size_t length, bool wide) {
    buffer_reserve(buffer, length > range.length ? length - range.length : 0, wide);
    Text tail = text_from(buffer->text, NSMaxRange(range));
    if (tail.length > 0 && length != range.length)
        memmove((char *)buffer->text.units + ((range.location + length) << wide), tail.units,
                text_size(tail));
}

void buffer_replace(TextBuffer *buffer, NSRange range, Text text) {
    enum { worth_a_front = 256 };
    bool wide = buffer->text.wide || !text_is_ascii(text);
    size_t tail_length = buffer->text.length - NSMaxRange(range);
    if (tail_length > range.location + worth_a_front && wide == buffer->text.wide)
        resize_by_head(buffer, range, text.length);
    else
        resize_by_tail(buffer, range, text.length, wide);
    text_copy((char *)buffer->text.units + (range.location << wide), wide, text);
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
    if (text_is_below(text_narrow(bytes, size), 0x80)) {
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

size_t text_utf8_size(Text wide) {
    const uint16_t *units = wide.units;
    size_t size = wide.length;
    bool has_surrogates = false;
    for (size_t i = 0; i < wide.length; i++) {
        size += (units[i] >= 0x80) + (units[i] >= 0x800) - unit_is_surrogate(units[i]);
        has_surrogates |= unit_is_surrogate(units[i]);
    }
    return has_surrogates && u16_check(units, wide.length) ? text_absent : size;
}

size_t text_write_utf8(char *bytes, Text wide) {
    uint8_t *start = (uint8_t *)bytes, *end = start;
    for (size_t at = 0; at < wide.length;) {
        uint32_t character = text_next(text_wide(wide.units, wide.length), &at);
        end += u8_uctomb(end, unit_is_surrogate(character) ? replacement_character : character, 4);
    }
    return (size_t)(end - start);
}

char *text_copy_lossy_utf8(Text wide, size_t *size) {
    char *bytes = memory_resize(NULL, wide.length, 3);
    *size = text_write_utf8(bytes, wide);
    return bytes;
}
