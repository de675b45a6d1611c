// A class's ivars, or its properties: records that are found by name.
//
// A long list gets an index when it is first searched. Readers take no lock once it has one, and
// writers hold the class lock. Of two namesakes, the one that comes first in the list is found.
#pragma once

#include "base/span.h"

enum named_kind { NAMED_IVAR, NAMED_PROPERTY };

struct named_list {
    struct span *_Atomic spans;
    struct name_table *_Atomic index;
    _Atomic uint32_t count;
};

// The record, or null. Either may build the index: the first takes the class lock to do so, and the
// second is for writers.
void *named_find(struct named_list *list, enum named_kind kind, const char *name);
void *named_find_locked(struct named_list *list, enum named_kind kind, const char *name);

// The same for a chain that has no index.
void *named_scan(const struct span *spans, enum named_kind kind, const char *name);

// These ignore a null span. They index it first, so that whatever a reader lists can be found.
void named_prepend(struct named_list *list, enum named_kind kind, struct span *span);
void named_append(struct named_list *list, enum named_kind kind, struct span *span);

void named_destroy(struct named_list *list);
