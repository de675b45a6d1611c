// The trace in the Trace Event format, which Perfetto opens. An operation appears once, at the time
// of its first occurrence, with the number of occurrences as an argument.
#include "trace.h"

#include "support.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

static cJSON *add_event(cJSON *events, const struct trace *trace, const char *phase,
                        const char *name, unsigned thread) {
    cJSON *event = cJSON_CreateObject();
    cJSON_AddItemToArray(events, event);
    cJSON_AddStringToObject(event, "name", name);
    cJSON_AddStringToObject(event, "ph", phase);
    cJSON_AddNumberToObject(event, "pid", trace->process);
    cJSON_AddNumberToObject(event, "tid", thread);
    return event;
}

static void add_name(cJSON *event, const char *name) {
    cJSON_AddNumberToObject(event, "ts", 0);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(event, "args"), "name", name);
}

static void add_text(cJSON *object, const char *key, const char *text) {
    if (*text) cJSON_AddStringToObject(object, key, text);
}

static void add_step(cJSON *events, const struct trace *trace, const struct operation *operation,
                     const struct step *step) {
    bool call = step->kind == TRACE_CALL;
    cJSON *event = add_event(events, trace, call ? "X" : "i", step->label, operation->thread);
    cJSON_AddStringToObject(event, "cat", trace_event_name(operation->event));
    cJSON_AddNumberToObject(event, "ts", (double)step->time / 1000);
    if (call)
        cJSON_AddNumberToObject(event, "dur", (double)step->duration / 1000);
    else
        cJSON_AddStringToObject(event, "s", "t");
    cJSON *arguments = cJSON_AddObjectToObject(event, "args");
    add_text(arguments, "class", operation->class_name);
    add_text(arguments, "answer", step->answer);
    add_text(arguments, "detail", step->detail);
    add_text(arguments, "at", step->place);
    cJSON_AddNumberToObject(arguments, "count", (double)operation->count);
}

void trace_write_json(const struct trace *trace, FILE *out) {
    cJSON *root = cJSON_CreateObject(), *events = cJSON_AddArrayToObject(root, "traceEvents");
    add_name(add_event(events, trace, "M", "process_name", 1), trace->program);
    for (size_t i = 0; i < trace->count; i++) {
        const struct operation *operation = trace->ordered[i];
        if (i == 0 || operation->thread != trace->ordered[i - 1]->thread)
            add_name(add_event(events, trace, "M", "thread_name", operation->thread),
                     trace_thread_name(operation->thread));
        for (size_t j = 0; j < operation->step_count; j++)
            if (!operation->steps[j].nested)
                add_step(events, trace, operation, &operation->steps[j]);
    }
    cJSON_AddStringToObject(root, "displayTimeUnit", "ns");
    cJSON *other = cJSON_AddObjectToObject(root, "otherData");
    cJSON_AddNumberToObject(other, "eventsBeyondLimits", (double)trace->lost);
    add_text(other, "ending", trace->ending);

    char *text = cJSON_PrintUnformatted(root);
    if (!text) fail("out of memory");
    fprintf(out, "%s\n", text);
    free(text);
    cJSON_Delete(root);
}
