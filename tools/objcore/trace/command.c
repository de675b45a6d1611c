// objcore trace: prepares the trace file, runs the program, and shows what the runtime recorded.
#include "command.h"
#include "report.h"
#include "trace.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void writer(const struct trace *trace, FILE *out);

// Without --format, the output's suffix chooses.
static writer *choose_writer(const char *name, const char *output) {
    static const struct {
        const char *name, *suffix;
        writer *write;
    } formats[] = {
        {"text", ".txt", trace_write_text},           {"mermaid", ".mmd", trace_write_mermaid},
        {"mermaid", ".mermaid", trace_write_mermaid}, {"json", ".json", trace_write_json},
        {"html", ".html", trace_write_html},          {"html", ".htm", trace_write_html}};
    const char *suffix = output ? strrchr(output, '.') : NULL;
    for (size_t i = 0; i < COUNT(formats); i++)
        if (name ? strcasecmp(name, formats[i].name) == 0
                 : suffix && strcasecmp(suffix, formats[i].suffix) == 0)
            return formats[i].write;
    if (name) fail("unknown format '%s'; the formats are text, mermaid, json and html", name);
    return trace_write_text;
}

static uint32_t choose_events(const struct strings *names) {
    const uint32_t all = 2 * TRACE_LOADING - 1;
    uint32_t events = names->count ? 0 : TRACE_ALLOC;
    for (size_t i = 0; i < names->count; i++) {
        uint32_t chosen = strcasecmp(names->items[i], "all") == 0 ? all : 0;
        for (uint32_t event = 1; event & all; event *= 2)
            if (strcasecmp(names->items[i], trace_event_name(event)) == 0) chosen = event;
        if (!chosen)
            fail("unknown event '%s'; the events are alloc, sends, retains, weak, pools, loading "
                 "and all",
                 names->items[i]);
        events |= chosen;
    }
    return events;
}

static uint32_t reserve(struct trace_header *header, size_t size) {
    uint32_t offset = header->arena_used;
    header->arena_used += (uint32_t)(size + 7) & ~7U;
    return offset;
}

// The file is sparse and in memory; the program opens it through our entry in /proc.
static struct trace_header *create_file(struct program *program, uint32_t events,
                                        const struct strings *classes) {
    int file = memfd_create("objcore-trace", MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, TRACE_FILE_BYTES) != 0) fail("cannot make a trace file: %m");
    struct trace_header *header =
        mmap(NULL, TRACE_FILE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (header == MAP_FAILED) fail("cannot map a trace file: %m");
    strings_add(&program->environment,
                format(TRACE_FILE_VARIABLE "=/proc/%d/fd/%d", getpid(), file));

    *header = (struct trace_header){.magic = TRACE_MAGIC, .events = events};
    reserve(header, sizeof *header);
    header->operations = reserve(header, TRACE_OPERATIONS_MAX * sizeof(struct trace_operation));
    header->desks = reserve(header, TRACE_DESKS_MAX * sizeof(struct trace_desk));
    if (classes->count > TRACE_CLASSES_MAX) fail("--class takes at most %d", TRACE_CLASSES_MAX);
    char *first = (char *)header + header->arena_used, *end = first;
    for (size_t i = 0; i < classes->count; i++) {
        const char *name = classes->items[i];
        if (!*name || strlen(name) >= TRACE_TEXT_MAX) fail("'%s' is not a class name", name);
        end = stpcpy(end, name) + 1;
    }
    header->classes = reserve(header, (size_t)(end - first) + 1);
    return header;
}

static bool wants_colour(FILE *out) {
    const char *terminal = setting("TERM");
    return isatty(fileno(out)) && !setting("NO_COLOR") && !(terminal && !strcmp(terminal, "dumb"));
}

static void show(const struct program *program, const struct trace_header *header, int status,
                 writer *write, FILE *out) {
    struct trace trace;
    if (!trace_read(&trace, header, TRACE_FILE_BYTES, symbols_describe_call))
        fail("%s overwrote its trace", program->files.items[0]);
    trace.program = trace_clean_text(basename(program->path));
    trace.ending = trace_clean_text(report_ending(program, status));
    if (out == stderr) setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    if (write == trace_write_text && wants_colour(out)) write = trace_write_coloured_text;
    write(&trace, out);
    trace_free(&trace);
}

static int trace_program(char **arguments) {
    const char *format_name = NULL, *output = NULL;
    struct strings class_lists = {}, event_lists = {};
    const struct program_option options[] = {{"--format", .value = &format_name},
                                             {"-o", .value = &output},
                                             {"--class", .values = &class_lists},
                                             {"--events", .values = &event_lists},
                                             {0}};
    struct program program = program_parse(arguments, options);
    writer *write = choose_writer(format_name, output);
    struct strings classes = strings_split_at_commas(&class_lists);
    struct strings events = strings_split_at_commas(&event_lists);
    uint32_t chosen = choose_events(&events);
    program_prepare(&program, VARIANT_INSPECT);
    struct trace_header *header = create_file(&program, chosen, &classes);
    header->timed = write == trace_write_json;
    FILE *out = report_open(&program, output, stderr);

    int status = program_run(&program);
    if (!header->process)
        fail("no trace: %s never started objcore's runtime (status %d)", program.files.items[0],
             status);
    for (size_t i = 0; i < classes.count; i++)
        if (header->classes_missing >> i & 1)
            fail("%s has no class named '%s'", program.files.items[0], classes.items[i]);
    show(&program, header, status, write, out);
    report_close(out, output);
    return status;
}

const struct command trace_command = {
    .name = "trace",
    .usage = "[--format text|mermaid|json|html] [-o OUT] [--class NAME] [--events LIST] "
             "[--gnustep] FILE...|PROGRAM [-- ARGUMENTS]",
    .summary = "Run a program and show the calls and decisions behind each allocation",
    .details = "Operations that take the same path from the same line are shown once, with a\n"
               "count. The exit status is the program's.\n\n"
               "  --format NAME   text, a Mermaid flowchart, JSON for Perfetto, or an HTML page\n"
               "                  to step through; by default, as the suffix of OUT suggests\n"
               "  -o OUT          write there, not to standard error\n"
               "  --class NAME    only this class; may be repeated\n"
               "  --events LIST   any of alloc (the default), sends, retains, weak, pools,\n"
               "                  loading and all, with commas between\n",
    .run = trace_program,
};
