// An object's first word, and its state word. Only this file knows their bits.
//
// A packed isa holds the class, the count and some flags. A raw isa is the bare class pointer; the
// count and flags are then in a state word elsewhere (object/state.h), at the same bit positions.
// An ABI that packs no isa keeps the same fields in 16 bits.
// A live object's inline count is at least 1; 0 means that it is deallocating.
#pragma once

#include "abi.h"
#include "base/compiler.h"
#include "heap/page.h"
#include "isa_bits.h"

#include <stdatomic.h>

#define STATE_VALID 0x1UL // objc4's `nonpointer`
#define STATE_HAS_ASSOCIATIONS 0x2UL
#define STATE_WEAKLY_REFERENCED (ABI_PACKS_ISA ? (uintptr_t)ISA_WEAKLY_REFERENCED : 0x4UL)
#define STATE_COUNT_SHIFT (8 * sizeof(state_bits) - 8)
#define STATE_ONE (1UL << STATE_COUNT_SHIFT)
#define STATE_HAS_SPILLED_COUNT (STATE_ONE >> 1) // objc4's `has_sidetable_rc`
#define STATE_SIDE_DATA (STATE_HAS_ASSOCIATIONS | STATE_WEAKLY_REFERENCED | STATE_HAS_SPILLED_COUNT)
#define STATE_FRESH (STATE_VALID | STATE_ONE)
#define STATE_LARGEST_COUNT (CHECKING ? 3U : 255U)

FAST unsigned state_count(uintptr_t state) { return state >> STATE_COUNT_SHIFT; }

FAST bool state_can_increment(uintptr_t state) {
    if (CHECKING && state_count(state) == STATE_LARGEST_COUNT) return false;
    return (state_bits)(state + STATE_ONE) >>
           (STATE_COUNT_SHIFT + 1); // neither 0 nor about to wrap
}

// One reference, and nothing in any side table.
FAST bool state_is_sole_and_plain(uintptr_t state) {
    return (state & (-STATE_ONE | STATE_SIDE_DATA)) == STATE_ONE;
}

FAST atomic_uintptr_t *isa_word(id object) { return (atomic_uintptr_t *)object; }

FAST uintptr_t isa_load(id object) {
    return atomic_load_explicit(isa_word(object), memory_order_relaxed);
}

FAST bool isa_is_packed(uintptr_t isa) { return ABI_PACKS_ISA && (isa & STATE_VALID); }

FAST Class isa_class(uintptr_t isa) { return (Class)(ABI_PACKS_ISA ? isa & ISA_MASK : isa); }

FAST uintptr_t isa_fresh(Class cls, bool has_destructor) {
    return (ISA_MAGIC_VALUE | STATE_ONE) + (uintptr_t)cls + (has_destructor ? ISA_HAS_CXX_DTOR : 0);
}

// The count and flags of a packed isa, as a state word.
FAST uintptr_t isa_state(uintptr_t isa) {
    return isa & (-STATE_ONE | STATE_SIDE_DATA | STATE_VALID);
}

FAST uintptr_t isa_with_class(uintptr_t isa, Class cls, bool has_destructor) {
    return (isa_fresh(cls, has_destructor) - STATE_ONE) | isa_state(isa);
}

FAST bool is_tagged(const void *object) { return (uintptr_t)object & ABI_TAG_MASK; }

// For what a slow path returns, if that is always nil or its argument. Its caller would see so, and
// keep a stack frame to call it instead of jumping to it.
FAST id opaque(id result) {
    __asm__("" : "+r"(result));
    return result;
}

// Neither nil nor tagged.
FAST bool has_isa(const void *object) {
    if (unlikely(!object)) return false;
    KEEP_APART();
    if (unlikely(is_tagged(object))) return false;
    KEEP_APART();
    return true;
}
