#include "inspect/report.h"

#include "base/fatal.h"
#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *report_take_setting(const char *variable) {
    char *value = memory_copy_string(secure_getenv(variable));
    unsetenv(variable);
    return value;
}

FILE *report_begin(const char *path) {
    FILE *out = fopen(path, "we");
    if (!out) fatal("cannot write %s: %s", path, strerror(errno));
    return out;
}

void report_end(FILE *out, enum verdict verdict) {
    fputc(verdict, out);
    if (fclose(out) != 0) fatal("cannot write a report: %s", strerror(errno));
}
