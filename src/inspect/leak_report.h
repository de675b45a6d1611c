// Counts the objects of the marked graph, by class and by where they were allocated, and prints
// them.
#pragma once

#include "inspect/verdict.h"

#include <stdio.h>

// Runs while the other threads are stopped, so it uses neither malloc nor locks.
void leak_report_count(void);

enum verdict leak_report_print(FILE *out);
