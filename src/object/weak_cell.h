// Weak variables that may be copied, moved or dropped without the runtime's knowledge.
//
// Such a variable is never registered. It holds a ticket to a cell, which is the object's one
// registered weak variable. When the object dies its cell moves on to a new generation, which voids
// every ticket at once, and is reused. So cells are never freed, and any ticket is safe to read.
//
// Taking and giving back need the weak lock of the stripe that is named.
#pragma once

#include "base/compiler.h"

#include <objc/objc.h>
#include <stdatomic.h>

struct weak_cell {
    id object;
    _Atomic uintptr_t ticket; // the one that is valid now
};

// A ticket is its top bit, a generation, the cell's number, and three zeros: like no object, and no
// small object.
enum { TICKET_NUMBER_SHIFT = 3, TICKET_GENERATION_SHIFT = 33, CELLS_IN_CHUNK = 1 << 14 };
enum { MOST_CELLS = 1 << (TICKET_GENERATION_SHIFT - TICKET_NUMBER_SHIFT) };

INTERNAL struct weak_cell *_Atomic weak_cell_chunks[MOST_CELLS / CELLS_IN_CHUNK];

FAST bool is_ticket(id value) { return (intptr_t)value < 0 && !((uintptr_t)value & 7); }

FAST struct weak_cell *weak_cell_of(uintptr_t ticket) {
    size_t number = (ticket >> TICKET_NUMBER_SHIFT) % MOST_CELLS;
    // Relaxed: whoever gave us the ticket had seen the chunk.
    return atomic_load_explicit(&weak_cell_chunks[number / CELLS_IN_CHUNK], memory_order_relaxed) +
           number % CELLS_IN_CHUNK;
}

// Relaxed: a caller that has read a later object from the cell, with acquire, sees its ticket too.
FAST uintptr_t weak_cell_ticket(struct weak_cell *cell) {
    return atomic_load_explicit(&cell->ticket, memory_order_relaxed);
}

struct weak_cell *weak_cell_take(size_t stripe);
void weak_cell_give_back(size_t stripe, struct weak_cell *cell);
