#include "base/span.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

struct span *span_make(size_t record_size, size_t extra) {
    struct span *span = memory_zeroed(sizeof *span + record_size + extra);
    span->first = span + 1;
    span->count = 1;
    span->stride = record_size;
    return span;
}

struct span *span_copy(const struct span *model) {
    if (!model->count) return NULL;
    struct span copy = {.first = model->first, .count = model->count, .stride = model->stride};
    return memory_copy(&copy, sizeof copy);
}

void span_prepend(struct span *_Atomic *chain, struct span *span) {
    if (!span) return;
    atomic_init(&span->next, *chain);
    atomic_store_explicit(chain, span, memory_order_release); // readers see it whole
}

void span_append(struct span *_Atomic *chain, struct span *span) {
    struct span *head = *chain;
    if (head && head->appended) chain = &head->appended->next;
    while (*chain) chain = &(*chain)->next;
    span_prepend(chain, span);
    if (head && span) head->appended = span;
}

size_t span_total(const struct span *chain) {
    size_t total = 0;
    for (; chain; chain = chain->next) total += chain->count;
    return total;
}

void **span_copy_addresses(const struct span *chain, unsigned *count) {
    size_t total = span_total(chain), filled = 0;
    if (count) *count = total;
    if (!total) return NULL;
    void **addresses = memory_resize(NULL, (total + 1) * sizeof *addresses);
    addresses[total] = NULL;
    // The bound matters if another thread appends meanwhile.
    SPAN_FOR_EACH (void *, record, chain)
        if (filled < total) addresses[filled++] = record;
    return addresses;
}

void span_free_chain(struct span *chain) {
    while (chain) {
        struct span *next = chain->next;
        free(chain);
        chain = next;
    }
}
