// A trace, read from its file and put into words, and the ways of showing it.
#pragma once

#include "inspect/always/symbols.h"
#include "inspect/record.h"

#include <stdio.h>

// Every text is valid UTF-8 without control characters, and is "" rather than null.
struct step {
    enum trace_kind kind; // never TRACE_BYTES
    unsigned depth;       // at most one more than the step before
    char *label, *answer, *detail, *place;
    uint64_t time, duration;
    struct operation *nested; // for TRACE_NESTED, with how often it happened here
    uint64_t repeats;
    uint8_t *bytes; // the start of the object after this step, if recorded
    size_t byte_count;
};

struct ivar_span {
    unsigned offset, size;
    char *name;
};

struct operation {
    struct step *steps; // at least one, and the first is not TRACE_NESTED
    size_t step_count;
    uint64_t count, object, size;
    char *class_name;
    struct ivar_span *ivars;
    size_t ivar_count;
    unsigned thread;
    enum trace_event event;
    bool unfinished;
    size_t index; // in trace.ordered
};

struct trace {
    struct operation *operations; // by number; those without steps were damaged
    size_t operation_count;
    struct operation **ordered; // the sound ones, by thread and then by time
    size_t count;
    uint64_t lost;
    unsigned process;
    const char *program, *ending; // for headings; set by the caller
};

typedef void place_namer(struct image_address address, char *text, size_t capacity);

// The traced program may have scribbled anywhere in the file: damaged parts are left out, and work
// and memory stay proportional to `size`. False if this is no trace at all.
bool trace_read(struct trace *trace, const void *file, size_t size, place_namer *name_place);
void trace_free(struct trace *trace);

// A copy that is safe to show, to be freed.
char *trace_clean_text(const char *text);

// "main thread", "thread 2" and so on; valid until the next call.
const char *trace_thread_name(unsigned thread);

// The name of one event, as --events takes it.
const char *trace_event_name(enum trace_event event);

// A zeroed array, or the end of the command.
void *trace_allocate(size_t count, size_t size);

void trace_write_text(const struct trace *trace, FILE *out);
void trace_write_coloured_text(const struct trace *trace, FILE *out);
void trace_write_mermaid(const struct trace *trace, FILE *out);
void trace_write_json(const struct trace *trace, FILE *out);
void trace_write_html(const struct trace *trace, FILE *out);
