#include "object/weak_cell.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "base/stripe.h"

#include <stdlib.h>

#define TICKET_MARK ((uintptr_t)1 << 63)

// A stripe takes new cells a few at a time. It links free ones through `object`, with the lowest
// bit set, so that a late reader takes the link for a small object and leaves it alone.
enum { CELLS_IN_RUN = 16, LINK_MARK = 1 };

static struct {
    alignas(CACHE_LINE) struct weak_cell *first;
} free_cells[STRIPE_COUNT];

struct weak_cell *_Atomic weak_cell_chunks[MOST_CELLS / CELLS_IN_CHUNK];
static atomic_size_t cells_made;

static void push(size_t stripe, struct weak_cell *cell, uintptr_t ticket) {
    atomic_store_explicit(&cell->ticket, ticket, memory_order_relaxed);
    id link = (id)((uintptr_t)free_cells[stripe].first | LINK_MARK);
    __atomic_store_n(&cell->object, link, __ATOMIC_RELEASE);
    free_cells[stripe].first = cell;
}

static SLOW void add_run(size_t stripe) {
    size_t first = atomic_fetch_add(&cells_made, CELLS_IN_RUN);
    if (first >= MOST_CELLS) fatal("more than %d objects have weak references", MOST_CELLS);
    if (!weak_cell_chunks[first / CELLS_IN_CHUNK]) {
        struct weak_cell *chunk = memory_zeroed(CELLS_IN_CHUNK * sizeof *chunk), *none = NULL;
        if (!atomic_compare_exchange_strong(&weak_cell_chunks[first / CELLS_IN_CHUNK], &none,
                                            chunk))
            free(chunk);
    }
    for (size_t number = first + CELLS_IN_RUN; number-- > first;) {
        uintptr_t ticket = TICKET_MARK | number << TICKET_NUMBER_SHIFT;
        push(stripe, weak_cell_of(ticket), ticket);
    }
}

struct weak_cell *weak_cell_take(size_t stripe) {
    if (unlikely(!free_cells[stripe].first)) add_run(stripe);
    struct weak_cell *cell = free_cells[stripe].first;
    free_cells[stripe].first = (struct weak_cell *)((uintptr_t)cell->object - LINK_MARK);
    return cell;
}

// A cell that has been through every generation is retired.
void weak_cell_give_back(size_t stripe, struct weak_cell *cell) {
    uintptr_t next = weak_cell_ticket(cell) + ((uintptr_t)1 << TICKET_GENERATION_SHIFT);
    if (likely(next & TICKET_MARK)) push(stripe, cell, next);
}
