// Growable text. It starts narrow in borrowed storage, and moves to the heap or widens on demand.
#pragma once

#import "support/support.h"
#import "text/text.h"

typedef struct {
    Text text;
    size_t capacity; // in bytes, from the text's start
    size_t front;    // spare bytes before the text, so that both ends are cheap to change
    bool on_heap;
} TextBuffer;

static inline TextBuffer buffer_over(void *storage, size_t size) {
    return (TextBuffer){.text = text_narrow(storage, 0), .capacity = size};
}

static inline void buffer_free(TextBuffer *buffer) {
    if (buffer->on_heap) free((char *)buffer->text.units - buffer->front);
}

// Declares a buffer that starts on the stack and is freed with its scope.
#define SCOPED_BUFFER(name)                                                                        \
    uint16_t name##_storage[128];                                                                  \
    __attribute__((cleanup(buffer_free))) TextBuffer name =                                        \
        buffer_over(name##_storage, sizeof name##_storage)

// Makes room for `extra` more units, widening first if asked. Returns where they go.
void *buffer_reserve(TextBuffer *buffer, size_t extra, bool wide);

// The new text must not lie in the buffer itself.
void buffer_replace(TextBuffer *buffer, NSRange range, Text text);

// Most pieces are a few bytes long, where a call to memcpy would cost more than the copy.
static inline void copy_bytes(char *to, const char *from, size_t size) {
    if (size > 16) {
        memcpy(to, from, size);
    } else if (size >= 8) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

__attribute__((always_inline)) static inline void buffer_append(TextBuffer *buffer, Text text) {
    size_t used = text_size(buffer->text);
    if (LIKELY(text.wide == buffer->text.wide && text_size(text) <= buffer->capacity - used)) {
        char *end = (char *)buffer->text.units + used;
        buffer->text.length += text.length;
        copy_bytes(end, text.units, text_size(text));
    } else {
        buffer_replace(buffer, NSMakeRange(buffer->text.length, 0), text);
    }
}

#define buffer_append_literal(buffer, ascii)                                                       \
    buffer_append((buffer), text_narrow("" ascii, sizeof(ascii) - 1))

void buffer_append_repeated(TextBuffer *buffer, char ascii, size_t count);
void buffer_append_character(TextBuffer *buffer, uint32_t character);

// Decodes UTF-8, with U+FFFD for whatever is invalid. Returns whether all of it was valid.
bool buffer_append_utf8(TextBuffer *buffer, const char *bytes, size_t size);

// The size of wide text as UTF-8, or text_absent if it has a lone surrogate.
size_t text_utf8_size(Text wide);

// Encodes wide text as UTF-8, with U+FFFD for lone surrogates, and returns the size.
size_t text_write_utf8(char *bytes, Text wide);

// The same, into memory that the caller frees.
char *text_copy_lossy_utf8(Text wide, size_t *size);
