// Where an object's state word is, and the one general way to change it.
//
// The word is the isa itself if that is packed. Otherwise it is beside the object's slab page if
// the page keeps such words, or else in a side table, where no entry means a fresh state. The same
// table holds the part of a count that does not fit in the word.
#pragma once

#include "base/stripe.h"
#include "heap/bias.h"
#include "heap/heap.h"
#include "model/class.h"

// For an object in the heap's range: a word whose count is 0 unless it is the state word.
FAST state_word *state_word_in_heap(id object) {
    return ABI_PACKS_ISA ? (state_word *)isa_word(object) : page_state_word(object);
}

// The same, or null, for any object with an isa.
FAST state_word *state_word_or_raw_isa(id object) {
    return ABI_PACKS_ISA || likely(range_contains(object)) ? state_word_in_heap(object) : NULL;
}

// The state, or a value without STATE_VALID if that is in the side table.
FAST uintptr_t state_peek(const state_word *word, memory_order order) {
    return ABI_PACKS_ISA || likely(word) ? atomic_load_explicit(word, order) : 0;
}

uintptr_t state_from_table(id object);

FAST uintptr_t state_of(id object) {
    uintptr_t state = state_peek(state_word_or_raw_isa(object), memory_order_relaxed);
    return likely(state & STATE_VALID) ? state : state_from_table(object);
}

// Computes a new state, and may change the spilled count. It may run more than once.
typedef uintptr_t state_change(uintptr_t state, uintptr_t *spilled, void *argument);

// Applies a change atomically, under the object's count lock. Returns the old state.
uintptr_t state_update(id object, state_change *change, void *argument);

// Sets one of the STATE_ flags. Returns the old state.
uintptr_t state_set_flag(id object, uintptr_t flag);

// Forgets what the side table holds for an object that is being destroyed.
void state_discard(id object);

// Returns the old class. The count and flags stay, wherever they must now be kept.
Class state_change_class(id object, Class cls);

void state_fork(enum fork_phase phase);
