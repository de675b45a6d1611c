// A hash table of names, each with a value. Readers take no lock; the caller serializes writers.
//
// A name is never removed, and an outgrown array stays with the table: a reader may still be in it,
// and all of them together are smaller than the live one. All zero is an empty table.
#pragma once

#include "base/memory.h"

#include <stddef.h>

struct name_table {
    struct name_array *_Atomic array;
    size_t count;
    struct arena copies;
};

// The table's own pointer for this name, or null.
const char *name_table_find(const struct name_table *table, const char *name);

// The name's value, or null.
void *name_table_get(const struct name_table *table, const char *name);

// The same, for a caller that often passes one string again. That is then compared, but not hashed.
void *name_table_recall(const struct name_table *table, const char *name);

// Adds the name if it is new, and returns the table's own pointer for it. Unless `copy` is set, the
// name must stay valid for ever.
const char *name_table_add(struct name_table *table, const char *name, bool copy);

// Adds each non-null name that is new, without copying, and replaces it by the table's own pointer.
// The names lie `stride` pointers apart.
void name_table_add_all(struct name_table *table, const char **names, size_t count, size_t stride);

// Adds the name if it is new, without copying, and sets its value. Returns the value it had.
void *name_table_set(struct name_table *table, const char *name, void *value);

// For readers too: changes a value that is still `old`. A writer may undo that, so the two values
// must mean the same.
void name_table_hint(struct name_table *table, const char *name, void *old, void *value);

// For a table that has copied no name, and that no one will use again.
void name_table_destroy(struct name_table *table);

// Makes room for this many more names at once.
void name_table_reserve(struct name_table *table, size_t more);

// For writers: the next non-null value at or after `*position`, which starts at 0; null at the end.
void *name_table_next(const struct name_table *table, size_t *position);
