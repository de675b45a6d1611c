// Names the function, file and line of a code address. Also compiled into the command line.
#pragma once

#include <stddef.h>
#include <stdint.h>

// An address that keeps its meaning outside this process.
struct image_address {
    const char *path; // null if no loaded image holds the address
    uintptr_t offset; // the address as the image's own symbols give it
};

struct source_place {
    const char *function, *file; // each null if unknown; they last as long as the process
    int line;
};

struct image_address symbols_locate(uintptr_t address);

// Where the call that returns to `address` is written. Callers take turns: this has no lock.
struct source_place symbols_resolve_call(struct image_address address);

// "main.m:12 in main", or as much of that as is known, with the image and offset for the rest.
void symbols_describe_call(struct image_address address, char *text, size_t capacity);
