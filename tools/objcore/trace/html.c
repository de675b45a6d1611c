// The trace as one page that needs nothing else: page.html with the style, the trace as JSON, and
// the script that draws it.
#include "trace.h"

#include "isa_layout.h"
#include "support.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdlib.h>

// clang-format off
static const unsigned char page_markup[] = {
#embed "page.html" suffix(, 0)
};
static const unsigned char page_style[] = {
#embed "page.css" suffix(, 0)
};
static const unsigned char page_chart_script[] = {
#embed "page.chart.js" suffix(, 0)
};
static const unsigned char page_object_script[] = {
#embed "page.object.js" suffix(, 0)
};
static const unsigned char page_script[] = {
#embed "page.js" suffix(, 0)
};
// clang-format on

static cJSON *add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void describe_step(cJSON *object, const struct step *step) {
    static const char *const kinds[] = {[TRACE_CALL] = "call",
                                        [TRACE_DECISION] = "decision",
                                        [TRACE_FACT] = "fact",
                                        [TRACE_NESTED] = "nested"};
    const struct step *words = step->nested ? step->nested->steps : step;
    cJSON_AddStringToObject(object, "kind", kinds[step->kind]);
    cJSON_AddNumberToObject(object, "depth", step->depth);
    cJSON_AddStringToObject(object, "label", words->label);
    cJSON_AddStringToObject(object, "answer", words->answer);
    cJSON_AddStringToObject(object, "detail", words->detail);
    cJSON_AddStringToObject(object, "place", words->place);
    if (step->nested) cJSON_AddNumberToObject(object, "operation", (double)step->nested->index);
    if (!step->bytes) return;
    cJSON *bytes = cJSON_AddArrayToObject(object, "bytes");
    for (size_t i = 0; i < step->byte_count; i++)
        cJSON_AddItemToArray(bytes, cJSON_CreateNumber(step->bytes[i]));
}

static void describe_operation(cJSON *object, const struct operation *operation) {
    char address[32];
    snprintf(address, sizeof address, "0x%" PRIx64, operation->object);
    cJSON_AddStringToObject(object, "className", operation->class_name);
    cJSON_AddStringToObject(object, "thread", trace_thread_name(operation->thread));
    cJSON_AddStringToObject(object, "address", address);
    cJSON_AddNumberToObject(object, "size", (double)operation->size);
    cJSON_AddNumberToObject(object, "count", (double)operation->count);
    cJSON_AddBoolToObject(object, "unfinished", operation->unfinished);
    cJSON *steps = cJSON_AddArrayToObject(object, "steps");
    for (size_t i = 0; i < operation->step_count; i++)
        describe_step(add_object(steps), &operation->steps[i]);
    cJSON *ivars = cJSON_AddArrayToObject(object, "ivars");
    for (size_t i = 0; i < operation->ivar_count; i++) {
        cJSON *ivar = add_object(ivars);
        cJSON_AddStringToObject(ivar, "name", operation->ivars[i].name);
        cJSON_AddNumberToObject(ivar, "offset", operation->ivars[i].offset);
        cJSON_AddNumberToObject(ivar, "size", operation->ivars[i].size);
    }
}

static char *describe_trace(const struct trace *trace) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "program", trace->program);
    cJSON_AddStringToObject(root, "ending", trace->ending);
    cJSON_AddNumberToObject(root, "lost", (double)trace->lost);
    cJSON *fields = cJSON_AddArrayToObject(root, "isaFields");
    for (const struct isa_field *field = isa_layout_native()->fields; field->name; field++) {
        cJSON *object = add_object(fields);
        cJSON_AddStringToObject(object, "name", field->name);
        cJSON_AddStringToObject(object, "meaning", field->meaning);
        cJSON_AddNumberToObject(object, "first", field->first_bit);
        cJSON_AddNumberToObject(object, "width", field->width);
    }
    cJSON *operations = cJSON_AddArrayToObject(root, "operations");
    for (size_t i = 0; i < trace->count; i++)
        describe_operation(add_object(operations), trace->ordered[i]);
    char *text = cJSON_PrintUnformatted(root);
    if (!text) fail("out of memory");
    cJSON_Delete(root);
    return text;
}

void trace_write_html(const struct trace *trace, FILE *out) {
    fprintf(out, "%s<style>\n%s</style>\n", page_markup, page_style);
    fputs("<script id=\"trace\" type=\"application/json\">", out);
    char *json = describe_trace(trace);
    // With no '<' in it, no name can end the element or start another.
    for (const char *next = json; *next; next++) {
        if (*next == '<' || *next == '>' || *next == '&')
            fprintf(out, "\\u%04x", *next);
        else
            fputc(*next, out);
    }
    free(json);
    fprintf(out, "</script>\n<script>\n\"use strict\";\n%s%s%s</script>\n</html>\n",
            page_chart_script, page_object_script, page_script);
}
