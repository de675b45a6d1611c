// Where a leak checker starts: globals, and each thread's stack, registers and thread-local data.
// The runtime's own are left out, since its tables mention objects without keeping them alive.
#pragma once

#include <stddef.h>
#include <stdint.h>

// `words` is a copy of the memory at `address`.
typedef void root_visitor(const uintptr_t *words, size_t count, uintptr_t address);

// Called from within exit. `on_each_thread` runs here, and later on each other thread in turn, in a
// signal handler.
void roots_prepare(void (*on_each_thread)(void));

// Stops every other thread. Until roots_resume, nothing may take a lock, and so nothing may malloc.
void roots_stop(void);
void roots_visit(root_visitor *visit);
void roots_resume(void);

bool roots_is_in_libc(uintptr_t address);
