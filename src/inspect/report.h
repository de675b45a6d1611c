// The runtime's side of inspect/verdict.h.
#pragma once

#include "inspect/verdict.h"

#include <stdio.h>

// A copy of the variable's value, or null. It is removed, so that no child process sees it.
char *report_take_setting(const char *variable);

// Starts the file afresh. Doing so at launch tells the tool that the runtime was loaded.
FILE *report_begin(const char *path);
void report_end(FILE *out, enum verdict verdict);
