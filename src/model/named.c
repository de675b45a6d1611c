#include "model/named.h"

#include "base/name_table.h"
#include "model/class.h"

#include <stdlib.h>
#include <string.h>

// Writers ask for each name only once, so an index repays them later.
enum { MOST_SCANNED = CHECKING ? 1 : 8, MOST_SCANNED_BY_WRITERS = 6 * MOST_SCANNED };

// Null for an ivar that is only padding.
FAST const char *name_of(const void *record, enum named_kind kind) {
    if (kind == NAMED_PROPERTY) return ((const struct objc_property *)record)->name;
    const struct objc_ivar *ivar = record;
    return ivar->offset ? ivar->name : NULL;
}

void *named_scan(const struct span *spans, enum named_kind kind, const char *name) {
    SPAN_FOR_EACH (void *, record, spans) {
        const char *own = name_of(record, kind);
        if (own && strcmp(own, name) == 0) return record;
    }
    return NULL;
}

static void index_new_names(struct name_table *index, enum named_kind kind,
                            const struct span *spans) {
    SPAN_FOR_EACH (void *, record, spans) {
        const char *name = name_of(record, kind);
        if (name && !name_table_get(index, name)) name_table_set(index, name, record);
    }
}

static SLOW void build_index(struct named_list *list, enum named_kind kind) {
    if (list->index) return;
    struct name_table *index = memory_zeroed(sizeof *index);
    name_table_reserve(index, list->count);
    index_new_names(index, kind, list->spans);
    list->index = index;
}

FAST void *find(struct named_list *list, enum named_kind kind, const char *name) {
    struct name_table *index = list->index;
    return index ? name_table_get(index, name) : named_scan(list->spans, kind, name);
}

void *named_find(struct named_list *list, enum named_kind kind, const char *name) {
    if (list->count > MOST_SCANNED && unlikely(!list->index)) {
        classes_lock();
        build_index(list, kind);
        classes_unlock();
    }
    return find(list, kind, name);
}

void *named_find_locked(struct named_list *list, enum named_kind kind, const char *name) {
    if (list->count > MOST_SCANNED_BY_WRITERS) build_index(list, kind);
    return find(list, kind, name);
}

// Relaxed: the count only says when to build the index.
static void count_in(struct named_list *list, const struct span *span) {
    atomic_store_explicit(&list->count, list->count + span->count, memory_order_relaxed);
}

void named_prepend(struct named_list *list, enum named_kind kind, struct span *span) {
    if (!span) return;
    for (size_t i = span->count; list->index && i-- > 0;) {
        const char *name = name_of(span_at(span, i), kind);
        if (name) name_table_set(list->index, name, span_at(span, i));
    }
    span_prepend(&list->spans, span);
    count_in(list, span);
}

void named_append(struct named_list *list, enum named_kind kind, struct span *span) {
    if (!span) return;
    if (list->index) index_new_names(list->index, kind, span);
    span_append(&list->spans, span);
    count_in(list, span);
}

void named_destroy(struct named_list *list) {
    span_free_chain(list->spans);
    if (list->index) name_table_destroy(list->index);
    free(list->index);
}
