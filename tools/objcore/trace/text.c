// The trace as an indented call tree. Each operation is shown in full once: inside the first
// operation that contains it, or else on its own.
#include "trace.h"

#include <inttypes.h>
#include <stdlib.h>

enum { INDENT_MAX = 40 }; // an operation nested deeper is shown on its own

enum style { PLAIN, HEADING, FUNCTION, DECISION, PLACE, REPEAT, ALARM };

struct printer {
    FILE *out;
    bool coloured;
    bool *shown; // by index
};

static void put(const struct printer *printer, const char *before, enum style style,
                const char *text) {
    static const char *const codes[] = {
        [PLAIN] = "0",  [HEADING] = "1;4", [FUNCTION] = "1", [DECISION] = "33",
        [PLACE] = "36", [REPEAT] = "1;35", [ALARM] = "1;31"};
    if (!*text) return;
    if (printer->coloured && style != PLAIN)
        fprintf(printer->out, "%s\033[%sm%s\033[0m", before, codes[style], text);
    else
        fprintf(printer->out, "%s%s", before, text);
}

static void put_count(const struct printer *printer, uint64_t count) {
    char text[32];
    snprintf(text, sizeof text, "×%" PRIu64, count);
    if (count > 1) put(printer, "  ", REPEAT, text);
}

static void put_step(const struct printer *printer, const struct step *step, unsigned indent) {
    static const enum style styles[] = {
        [TRACE_CALL] = FUNCTION, [TRACE_DECISION] = DECISION, [TRACE_FACT] = PLAIN};
    fprintf(printer->out, "%*s", 2 * (int)indent, "");
    put(printer, "", styles[step->kind], step->label);
    put(printer, " ", DECISION, step->answer);
    put(printer, step->kind == TRACE_CALL ? " " : ": ", PLAIN, step->detail);
    put(printer, "  at ", PLACE, step->place);
}

static void put_operation(const struct printer *printer, const struct operation *operation,
                          unsigned indent) {
    printer->shown[operation->index] = true;
    for (size_t i = 0; i < operation->step_count; i++) {
        const struct step *step = &operation->steps[i];
        const struct operation *nested = step->nested;
        unsigned depth = indent + step->depth;
        if (nested && !printer->shown[nested->index] && depth + 1 < INDENT_MAX) {
            put_operation(printer, nested, depth > indent ? depth : indent + 1);
            continue;
        }
        put_step(printer, nested ? nested->steps : step, depth);
        if (nested) {
            put_count(printer, step->repeats);
            if (nested->step_count > 1)
                put(printer, "  ", PLAIN, printer->shown[nested->index] ? "(as above)" : "(below)");
        } else if (i == 0) {
            put_count(printer, operation->count);
            if (operation->unfinished) put(printer, "  ", ALARM, "(not seen to finish)");
        }
        fputc('\n', printer->out);
    }
}

static void put_trace(const struct trace *trace, FILE *out, bool coloured) {
    struct printer printer = {out, coloured, trace_allocate(trace->count, sizeof(bool))};
    bool after_tree = false;
    for (size_t i = 0; i < trace->count; i++) {
        const struct operation *operation = trace->ordered[i];
        if (i == 0 || operation->thread != trace->ordered[i - 1]->thread) {
            put(&printer, i ? "\n" : "", HEADING, trace_thread_name(operation->thread));
            fputc('\n', out);
            after_tree = true;
        }
        if (printer.shown[i]) continue;
        if (after_tree || operation->step_count > 1) fputc('\n', out);
        after_tree = operation->step_count > 1;
        put_operation(&printer, operation, 0);
    }
    if (!trace->count) fputs("Nothing that was asked for happened.\n", out);
    if (trace->lost)
        fprintf(out,
                "\n%" PRIu64 " events were beyond the trace's limits; narrow it with --class.\n",
                trace->lost);
    if (*trace->ending) {
        put(&printer, "\n", ALARM, trace->ending);
        fputc('\n', out);
    }
    free(printer.shown);
}

void trace_write_text(const struct trace *trace, FILE *out) { put_trace(trace, out, false); }

void trace_write_coloured_text(const struct trace *trace, FILE *out) {
    put_trace(trace, out, true);
}
