// Puts the retain cycles into words.
#pragma once

#include <stdio.h>

// Prints each kind of retain cycle among the leaked nodes once, with how many there are.
void cycle_report_print(FILE *out);
