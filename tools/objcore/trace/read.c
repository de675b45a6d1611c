// Turns the records of a trace file into words. Nothing in the file is trusted.
#include "trace.h"

#include "support.h"

#include <inttypes.h>
#include <locale.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { UNFINISHED_STEPS_SHOWN = 256, WORDS_MAX = 1024, IVARS_MAX = TRACE_SNAPSHOT_MAX };

struct reader {
    const char *file;
    size_t size;
    size_t steps_left; // sound operations do not share steps, so the file's size bounds them
    place_namer *name_place;
    void *places; // a search tree of struct place
};

struct place {
    uint32_t reference;
    char name[WORDS_MAX];
};

void *trace_allocate(size_t count, size_t size) {
    void *array = calloc(count ? count : 1, size);
    if (!array) fail("out of memory");
    return array;
}

char *trace_clean_text(const char *text) {
    static locale_t utf8;
    if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    char *copy = format("%s", text);
    for (char *next = copy, *end = copy + strlen(copy); next < end;) {
        wchar_t c = 0;
        size_t length = mbrtowc(&c, next, (size_t)(end - next), &(mbstate_t){});
        if (length <= 4 && c >= ' ' && (c < 0x7f || c >= 0xa0) && c <= 0x10ffff)
            next += length;
        else
            *next++ = '?';
    }
    uselocale(before);
    return copy;
}

const char *trace_thread_name(unsigned thread) {
    static char name[64];
    if (thread == 1) return "main thread";
    snprintf(name, sizeof name, thread > TRACE_THREADS_APART ? "threads %u and later" : "thread %u",
             thread);
    return name;
}

const char *trace_event_name(enum trace_event event) {
    switch (event) {
    case TRACE_ALLOC: return "alloc";
    case TRACE_SENDS: return "sends";
    case TRACE_RETAINS: return "retains";
    case TRACE_WEAK: return "weak";
    case TRACE_POOLS: return "pools";
    case TRACE_LOADING: return "loading";
    }
    return "unfinished";
}

// Null unless the whole array lies in the file.
static const void *array_at(const struct reader *reader, uint32_t offset, size_t count,
                            size_t size) {
    bool fits = offset && offset % 8 == 0 && offset <= reader->size &&
                count <= (reader->size - offset) / size;
    return fits ? reader->file + offset : NULL;
}

static const char *text_at(const struct reader *reader, uint32_t offset) {
    if (!offset || offset >= reader->size) return "";
    size_t room = reader->size - offset;
    const char *text = reader->file + offset;
    return memchr(text, 0, room < TRACE_TEXT_MAX ? room : TRACE_TEXT_MAX) ? text : "";
}

static char *expand(const struct reader *reader, const struct trace_step *step, uint32_t pattern) {
    char words[WORDS_MAX];
    size_t used = 0;
    for (const char *next = text_at(reader, pattern); *next && used < sizeof words - 1; next++) {
        bool hex = next[0] == '{' && next[1] == 'x';
        const char *key = next + 1 + hex;
        bool field = *next == '{' && *key && key[1] == '}';
        char *end = words + used;
        size_t room = sizeof words - used;
        if (field && *key >= 'a' && *key < 'a' + TRACE_NAMES) {
            snprintf(end, room, "%s", text_at(reader, step->names[*key - 'a']));
        } else if (field && *key >= '0' && *key < '0' + TRACE_VALUES) {
            uint64_t value = step->values[*key - '0'];
            int digits = hex && value >> 48 ? 16 : 1; // a packed isa, as opposed to an address
            snprintf(end, room, hex ? "0x%.*" PRIx64 : "%.*" PRIu64, digits, value);
        } else {
            words[used++] = *next;
            continue;
        }
        used += strlen(end);
        next = key + 1;
    }
    words[used] = '\0';
    return trace_clean_text(words);
}

static int compare_places(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static const char *name_place(struct reader *reader, uint32_t reference) {
    struct place **known = tfind(&reference, &reader->places, compare_places);
    if (known) return (*known)->name;
    char *path;
    uintptr_t offset = strtoull(text_at(reader, reference), &path, 16);
    if (*path != ' ') return "";
    struct place *place = trace_allocate(1, sizeof *place);
    place->reference = reference;
    reader->name_place((struct image_address){path + 1, offset}, place->name, sizeof place->name);
    if (!tsearch(place, &reader->places, compare_places)) fail("out of memory");
    return place->name;
}

static void add_bytes(struct step *step, const struct trace_step *record) {
    if (record->byte_count > TRACE_STEP_BYTES) return;
    if (step->byte_count + record->byte_count > TRACE_SNAPSHOT_MAX) return;
    if (!step->bytes) step->bytes = trace_allocate(TRACE_SNAPSHOT_MAX, 1);
    memcpy(step->bytes + step->byte_count, record->bytes, record->byte_count);
    step->byte_count += record->byte_count;
}

// An operation finishes before any that contains it, so a nested one has been read already.
static struct operation *earlier_operation(struct trace *trace, uint64_t number) {
    bool sound = number < trace->operation_count && trace->operations[number].step_count;
    return sound ? &trace->operations[number] : NULL;
}

static void read_steps(struct reader *reader, struct trace *trace, struct operation *operation,
                       const struct trace_step *records, size_t count) {
    if (!records || count > reader->steps_left) return;
    reader->steps_left -= count;
    operation->steps = trace_allocate(count, sizeof *operation->steps);
    unsigned shallowest = UINT16_MAX;
    for (size_t i = 0; i < count; i++)
        if (records[i].depth < shallowest) shallowest = records[i].depth;

    struct step *last = NULL;
    for (const struct trace_step *record = records; record < records + count; record++) {
        if (record->kind == TRACE_BYTES && last) add_bytes(last, record);
        if (record->kind >= TRACE_BYTES) continue;
        struct operation *nested =
            record->kind == TRACE_NESTED ? earlier_operation(trace, record->values[0]) : NULL;
        if (record->kind == TRACE_NESTED && (!nested || !last)) continue;
        unsigned depth = record->depth - shallowest, deepest = last ? last->depth + 1 : 0;
        last = &operation->steps[operation->step_count++];
        *last = (struct step){.kind = record->kind,
                              .depth = depth < deepest ? depth : deepest,
                              .label = expand(reader, record, record->label),
                              .answer = expand(reader, record, record->answer),
                              .detail = expand(reader, record, record->detail),
                              .place = trace_clean_text(name_place(reader, record->place)),
                              .time = record->time,
                              .duration = record->duration,
                              .nested = nested,
                              .repeats = record->values[1]};
    }
}

static void read_ivars(struct operation *operation, const char *lines) {
    if (*lines) operation->ivars = trace_allocate(IVARS_MAX, sizeof *operation->ivars);
    while (*lines && operation->ivar_count < IVARS_MAX) {
        char *name;
        unsigned offset = (unsigned)strtoul(lines, &name, 10);
        unsigned size = (unsigned)strtoul(name, &name, 10);
        const char *end = strchr(name, '\n');
        if (*name != ' ' || !end) return;
        char *raw = format("%.*s", (int)(end - name - 1), name + 1);
        operation->ivars[operation->ivar_count++] =
            (struct ivar_span){offset, size, trace_clean_text(raw)};
        free(raw);
        lines = end + 1;
    }
}

static void read_operation(struct reader *reader, struct trace *trace,
                           const struct trace_operation *record, bool unfinished) {
    struct operation *operation = &trace->operations[trace->operation_count];
    *operation = (struct operation){
        .count = record->count,
        .object = record->object,
        .size = record->size,
        .class_name = trace_clean_text(text_at(reader, record->class_name)),
        .thread = record->thread,
        .event = record->event,
        .unfinished = unfinished,
    };
    if (record->step_count <= TRACE_OPERATION_STEPS_MAX)
        read_steps(reader, trace, operation,
                   array_at(reader, record->steps, record->step_count, sizeof(struct trace_step)),
                   record->step_count);
    if (operation->step_count) {
        read_ivars(operation, text_at(reader, record->ivars));
        trace->ordered[trace->count++] = operation;
    }
    trace->operation_count++;
}

// After a stack overflow a desk is full; its end says the most.
static void read_desk(struct reader *reader, struct trace *trace, const struct trace_desk *desk) {
    uint32_t count =
        desk->step_count < UNFINISHED_STEPS_SHOWN ? desk->step_count : UNFINISHED_STEPS_SHOWN;
    uint32_t skipped = (desk->step_count - count) * (uint32_t)sizeof(struct trace_step);
    struct trace_operation record = {
        .count = 1, .steps = desk->steps + skipped, .step_count = count, .thread = desk->thread};
    if (count) read_operation(reader, trace, &record, true);
}

static int compare_operations(const void *left, const void *right) {
    const struct operation *a = *(struct operation *const *)left;
    const struct operation *b = *(struct operation *const *)right;
    if (a->thread != b->thread) return a->thread < b->thread ? -1 : 1;
    if (a->steps->time != b->steps->time) return a->steps->time < b->steps->time ? -1 : 1;
    return (a < b) - (a > b); // the outer finished later
}

bool trace_read(struct trace *trace, const void *file, size_t size, place_namer *name_place) {
    const struct trace_header *header = file;
    if (size < sizeof *header || header->magic != TRACE_MAGIC) return false;
    struct reader reader = {file, size, size / sizeof(struct trace_step), name_place, NULL};
    size_t count = header->operation_count, desk_count = header->desk_count;
    if (count > TRACE_OPERATIONS_MAX) count = TRACE_OPERATIONS_MAX;
    if (desk_count > TRACE_DESKS_MAX) desk_count = TRACE_DESKS_MAX;
    const struct trace_operation *operations =
        array_at(&reader, header->operations, count, sizeof *operations);
    const struct trace_desk *desks = array_at(&reader, header->desks, desk_count, sizeof *desks);
    if (!operations || !desks) return false;

    *trace = (struct trace){
        .operations = trace_allocate(count + desk_count, sizeof(struct operation)),
        .ordered = trace_allocate(count + desk_count, sizeof(struct operation *)),
        .lost = header->lost,
        .process = header->process,
        .program = "",
        .ending = "",
    };
    for (size_t i = 0; i < count; i++) read_operation(&reader, trace, &operations[i], false);
    for (size_t i = 0; i < desk_count; i++) read_desk(&reader, trace, &desks[i]);
    tdestroy(reader.places, free);
    qsort(trace->ordered, trace->count, sizeof(struct operation *), compare_operations);
    for (size_t i = 0; i < trace->count; i++) trace->ordered[i]->index = i;
    return true;
}

void trace_free(struct trace *trace) {
    for (size_t i = 0; i < trace->operation_count; i++) {
        struct operation *operation = &trace->operations[i];
        for (size_t j = 0; j < operation->step_count; j++) {
            struct step *step = &operation->steps[j];
            void *parts[] = {step->label, step->answer, step->detail, step->place, step->bytes};
            for (size_t k = 0; k < COUNT(parts); k++) free(parts[k]);
        }
        for (size_t j = 0; j < operation->ivar_count; j++) free(operation->ivars[j].name);
        free(operation->steps);
        free(operation->ivars);
        free(operation->class_name);
    }
    free(trace->operations);
    free(trace->ordered);
}
