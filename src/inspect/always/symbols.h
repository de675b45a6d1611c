// Names the function, file and line of a code address. Also compiled into the command line.
#pragma once

#include <stddef.h>
#include <stdint.h>

// An address that keeps its meaning outside this process.
struct image_address {
    const char *path; // null if no loaded image holds the address
    uintptr_t offset; // the address as the image's own symbols give it
};

struct image_address symbols_locate(uintptr_t address);

// The call that returns to `address`: "main.m:12 in main", or as much of that as is known, with the
// image and offset for the rest. Callers take turns: this has no lock.
void symbols_describe_call(struct image_address address, char *text, size_t capacity);
