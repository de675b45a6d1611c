// What the tests of reliability ask of the kernel.
#ifndef TEST_PROCESS_H
#define TEST_PROCESS_H

#include "test.h"

static inline long resident_bytes(void) {
    char line[128];
    FILE *file = fopen("/proc/self/statm", "re");
    CHECK(file && fgets(line, sizeof line, file));
    fclose(file);
    return strtol(strchr(line, ' '), NULL, 10) * getpagesize();
}

#endif
