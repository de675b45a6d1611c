#include "report.h"

#include "temporary.h"

#include "inspect/verdict.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_same_file(const char *left, const char *right) {
    struct stat a, b;
    return stat(left, &a) == 0 && stat(right, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

FILE *report_open(const struct program *program, const char *path, FILE *otherwise) {
    if (!path) return otherwise;
    if (strcmp(path, "-") == 0) return stdout;
    for (size_t i = 0; i < program->files.count; i++)
        if (is_same_file(path, program->files.items[i]))
            fail("cannot write %s: it is one of the inputs", path);
    FILE *out = fopen(path, "we");
    if (!out) fail("cannot write %s: %m", path);
    return out;
}

void report_close(FILE *out, const char *path) {
    if (fflush(out) != 0 || ferror(out) || (out != stdout && out != stderr && fclose(out) != 0))
        fail("cannot write %s: %m", path ? path : "the report");
}

const char *report_ending(const struct program *program, int status) {
    const char *signal = status > 128 ? sigabbrev_np(status - 128) : NULL;
    if (!signal) return "";
    return format("%s ended with status %d (SIG%s, %s)", basename(program->path), status, signal,
                  strsignal(status - 128));
}

int report_collect(struct program *program, const char *variable, FILE *out, int *status) {
    const char *path = temporary_path("report.txt");
    strings_add(&program->environment, format("%s=%s", variable, path));
    program_preload(program, prefix_path("lib/objcore/inspect/libobjcore-preload.so"));
    *status = program_run(program);

    char *report = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "re");
    ssize_t length = file ? getdelim(&report, &capacity, '\0', file) : 0;
    if (file) fclose(file);
    int verdict = length > 0 ? report[--length] : 0;
    if (verdict == VERDICT_ERROR) fail("%.*s", (int)length, report);
    if (verdict != VERDICT_CLEAN && verdict != VERDICT_LEAKS) {
        const char *ending = report_ending(program, *status);
        if (*ending) fail("no report: %s", ending);
        fail("no report: %s %s (status %d)", program->files.items[0],
             file ? "ended without calling exit" : "never started objcore's runtime", *status);
    }
    fwrite(report, 1, (size_t)length, out);
    free(report);
    return verdict;
}
