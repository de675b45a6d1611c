// What trace, layout and leaks share: where a report goes, and how it comes back from the program.
#pragma once

#include "program.h"

#include <stdio.h>

// The file named by -o, or `otherwise` if there is none. Call it before the program runs, so that a
// bad path costs no run.
FILE *report_open(const struct program *program, const char *path, FILE *otherwise);
void report_close(FILE *out, const char *path);

// "" if the program exited, or a sentence that names the signal.
const char *report_ending(const struct program *program, int status);

// Runs the program with the preloaded module, and with `variable` naming a file in which the
// runtime writes a report (see inspect/verdict.h). Copies that to `out` and returns its verdict,
// or, if there is none, reports why and exits. `status` gets the program's exit status.
int report_collect(struct program *program, const char *variable, FILE *out, int *status);
