// objcore leaks: the instrumented runtime does the work as the program exits (src/inspect/leaks.c).
#include "command.h"
#include "report.h"

#include "inspect/verdict.h"

static int find_leaks(char **arguments) {
    const char *output = NULL;
    const struct program_option options[] = {{"-o", .value = &output}, {0}};
    struct program program = program_parse(arguments, options);
    program_prepare(&program, VARIANT_INSPECT);
    FILE *out = report_open(&program, output, stderr);
    int status, verdict = report_collect(&program, LEAKS_FILE_VARIABLE, out, &status);
    if (status) fprintf(out, "\nThe program's own exit status was %d.\n", status);
    report_close(out, output);
    if (verdict == VERDICT_LEAKS) return 1;
    return status == 1 ? STATUS_TROUBLE : status; // 1 always means leaks
}

const struct command leaks_command = {
    .name = "leaks",
    .usage = "[--gnustep] [-o OUT] FILE...|PROGRAM [-- ARGUMENTS]",
    .summary = "Run a program and report its leaks and retain cycles",
    .details = "At exit, lists the live objects by class, those that are no longer reachable with\n"
               "where they were allocated, and the retain cycles among them.\n"
               "The exit status is 1 if objects leaked, and otherwise the program's, with 2 for\n"
               "its 1.\n\n"
               "  -o OUT   write the report there, not to standard error\n",
    .run = find_leaks,
};
