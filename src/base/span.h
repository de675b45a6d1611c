// Lists of compiled records (methods, ivars, properties, protocols), in a form that suits any ABI.
//
// A span is a run of records, `stride` bytes apart. Spans are chained, and keep their records
// once linked, so readers need no lock.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct span {
    struct span *_Atomic next;
    void *first;
    uint32_t count, stride;
    struct span *appended; // for writers: the latest that was appended while this one led the chain
};

static inline void *span_at(const struct span *span, size_t index) {
    return (void *)((uintptr_t)span->first + index * span->stride); // an empty one has no address
}

// Runs its statement with `item` at each record of a chain. `break` leaves only the current span.
#define SPAN_FOR_EACH(type, item, chain)                                                           \
    for (const struct span *span_ = (chain); span_; span_ = span_->next)                           \
        for (type item = span_->first; item != span_at(span_, span_->count);                       \
             item = (void *)((char *)item + span_->stride))

// A span of one zeroed record, followed by `extra` bytes for its strings: one block to free.
struct span *span_make(size_t record_size, size_t extra);

// A span of the same records as `model`, or null if there are none.
struct span *span_copy(const struct span *model);

// These ignore a null span. The caller serializes writers.
void span_prepend(struct span *_Atomic *chain, struct span *span);
void span_append(struct span *_Atomic *chain, struct span *span);

size_t span_total(const struct span *chain);

// The address of each record, in a null-terminated block from malloc; null if there are none.
void **span_copy_addresses(const struct span *chain, unsigned *count);

void span_free_chain(struct span *chain);
