// objcore layout: the instrumented runtime describes its own classes (src/inspect/layout.c).
#include "command.h"
#include "report.h"
#include "temporary.h"

#include "inspect/verdict.h"

// A file of classes alone has a layout too, so it is lent a main to link with.
static void allow_no_main(struct program *program) {
    if (!program->is_source) return;
    const char *path = temporary_path("spare-main.c");
    FILE *source = report_open(program, path, NULL);
    fputs("__attribute__((weak)) int main(void) { return 0; }\n", source);
    report_close(source, path);
    strings_add_all(&program->clang_arguments, STRINGS("-x", "none", path));
}

static int show_layout(char **arguments) {
    const char *output = NULL;
    struct strings classes = {};
    bool at_exit = false;
    const struct program_option options[] = {{"-o", .value = &output},
                                             {"--class", .values = &classes},
                                             {"--at-exit", .flag = &at_exit},
                                             {0}};
    struct program program = program_parse(arguments, options);
    allow_no_main(&program);
    program_prepare(&program, VARIANT_INSPECT);
    FILE *out = report_open(&program, output, stdout);

    const char *names = "";
    classes = strings_split_at_commas(&classes);
    for (size_t i = 0; i < classes.count; i++) names = format("%s%s\n", names, classes.items[i]);
    strings_add(&program.environment, format(LAYOUT_CLASSES_VARIABLE "=%s", names));
    if (at_exit) strings_add(&program.environment, LAYOUT_AT_EXIT_VARIABLE "=YES");
    int status;
    report_collect(&program, LAYOUT_FILE_VARIABLE, out, &status);
    report_close(out, output);
    return 0;
}

const struct command layout_command = {
    .name = "layout",
    .usage = "[--gnustep] [-o OUT] FILE...|PROGRAM [--class NAME] [--at-exit [-- ARGUMENTS]]",
    .summary = "Show classes' ivars, sizes, records, chains and fast paths",
    .details = "The program is loaded, and its +load methods run, but its main does not.\n\n"
               "  --class NAME   this class, and not all the program's own; may be repeated\n"
               "  --at-exit      run main first, to see the classes as it leaves them\n"
               "  -o OUT         write there, not to standard output\n",
    .run = show_layout,
};
