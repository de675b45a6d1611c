// A libFuzzer target for the reader of trace files and the four renderers. .ci/checks/fuzz
// builds it. Any input is a trace once it is given the magic number.
// flags: -std=gnu23 -Itools/objcore
#include "trace/trace.h"

#include <assert.h>
#include <cjson/cJSON.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

static void name_by_path(struct image_address address, char *text, size_t capacity) {
    snprintf(text, capacity, "%s", address.path);
}

static char *render(const struct trace *trace, void (*write)(const struct trace *, FILE *)) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    write(trace, out);
    fclose(out);
    assert(strlen(text) == length);
    return text;
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static void check_renderings(const struct trace *trace) {
    char *text = render(trace, trace_write_text), *chart = render(trace, trace_write_mermaid);
    char *json = render(trace, trace_write_json), *page = render(trace, trace_write_html);
    assert(!strchr(text, '\033'));
    assert(!strchr(chart, '<'));
    assert(occurrences(chart, "\"") == 2 * (occurrences(chart, "\n") - 1));
    cJSON *parsed = cJSON_Parse(json);
    assert(parsed);
    const char *data = strstr(page, "application/json\">");
    assert(strncmp(strchr(data, '<'), "</script>\n<script>", 18) == 0);
    cJSON_Delete(parsed);
    free(text);
    free(chart);
    free(json);
    free(page);
}

// A sound trace to mutate: two operations, one inside the other, and an unfinished third.
struct seed {
    struct trace_header header;
    struct trace_operation operations[2];
    struct trace_desk desk;
    struct trace_step steps[6];
    char pattern[16], name[16], place[8], ivars[16];
};

#define AT(member) offsetof(struct seed, member)
#define WORDS .label = AT(pattern), .answer = AT(name), .names = {AT(name)}, .place = AT(place)

static const struct seed seed = {
    {.operations = AT(operations), .desks = AT(desk), .operation_count = 2, .desk_count = 1},
    {{.count = 2, .size = 16, .steps = AT(steps), .step_count = 3, .ivars = AT(ivars)},
     {.count = 1, .steps = AT(steps[3]), .step_count = 2, .class_name = AT(name)}},
    {.thread = 2, .steps = AT(steps[5]), .step_count = 1},
    {{TRACE_CALL, WORDS},
     {TRACE_DECISION, 1, WORDS},
     {TRACE_BYTES, .byte_count = 16},
     {TRACE_CALL, WORDS},
     {TRACE_NESTED, 1, .values = {0, 2}},
     {TRACE_FACT, WORDS}},
    "{a} {0} {x1}",
    "<\"\xc3\xa9\033|>",
    "1f a.m",
    "8 4 age\n",
};

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    const char *path = getenv("OBJCORE_FUZZ_SEED");
    FILE *out = path ? fopen(path, "w") : NULL;
    if (!out) return 0;
    fwrite(&seed.header.events, 1, sizeof seed - AT(header.events), out);
    return fclose(out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint64_t magic = TRACE_MAGIC;
    char *file = malloc(sizeof magic + size);
    memcpy(file, &magic, sizeof magic);
    memcpy(file + sizeof magic, data, size);
    struct trace trace;
    if (trace_read(&trace, file, sizeof magic + size, name_by_path)) {
        check_renderings(&trace);
        trace_free(&trace);
    }
    free(file);
    return 0;
}
