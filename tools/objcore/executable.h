// What a program's dynamic section says about the runtime that it will load.
#pragma once

#include "program.h"

struct executable {
    enum program_abi abi;
    bool has_rpath; // DT_RPATH, as opposed to DT_RUNPATH
};

// All zero for a file that is not a dynamically linked ELF program.
struct executable executable_read(const char *path);
