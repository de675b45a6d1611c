// Which runtime a program will load, by itself or through one of its libraries.
#pragma once

struct executable {
    enum { EXECUTABLE_ABI_UNKNOWN, EXECUTABLE_ABI_APPLE, EXECUTABLE_ABI_GNUSTEP } abi;
    bool may_have_rpath; // DT_RPATH, as opposed to DT_RUNPATH
};

// The ABI is unknown for a file that is not a dynamically linked ELF program.
struct executable executable_read(const char *path);
