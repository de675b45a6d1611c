// The runtime's side of the trace file (see record.h). Nothing here takes a lock.
#pragma once

#include "base/compiler.h"
#include "inspect/record.h"

#include <stddef.h>

// Null unless the program is being traced.
INTERNAL struct trace_header *trace_file;

void trace_file_open(const char *path);

static inline void *trace_file_at(uint32_t offset) { return (char *)trace_file + offset; }

// Each gives the same reference for the same argument, or 0 if the file is full.
uint32_t trace_file_text(const char *text);
uint32_t trace_file_literal(const char *text); // quicker, for a text that never changes
uint32_t trace_file_place(uintptr_t return_address);

uint32_t trace_file_copy(const void *data, size_t size);

#define TRACE_NO_OPERATION UINT32_MAX

// If an operation with this hash has been added, counts one more of it and returns its number.
uint32_t trace_file_count(uint64_t hash);
uint32_t trace_file_add(uint64_t hash, const struct trace_operation *operation);

// Null if every desk is taken.
struct trace_desk *trace_file_take_desk(void);

void trace_file_note_loss(void);
