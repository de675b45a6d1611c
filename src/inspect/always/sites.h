// Short numbers for the places where objects are allocated or freed: the nearest few user frames.
#pragma once

#include "inspect/always/stack.h"

#include <stdio.h>

enum { SITE_BITS = 18, SITE_FRAMES = 4 };
enum { SITE_RESERVED = 1 }; // never given out

void sites_start(void);

// The number for a live frame of this thread; 0 once the table is full. Takes no lock.
uint32_t sites_number(struct stack_frame frame);

// Writes `first`, the nearest frame and a newline, then each further frame after `further`.
void sites_print(FILE *out, uint32_t number, const char *first, const char *further);
