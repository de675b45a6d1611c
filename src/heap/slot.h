// Free slots, and the lists that link them.
//
// A free slot starts with the tombstone, by which a second free and the heap walker know it. Its
// link is multiplied by a secret, so a change to any of its bytes scrambles the high bits. Those
// are checked before use: a write to a freed object can never steer the heap outside that page. A
// list ends in an odd address inside the page.
#pragma once

#include "abi.h"
#include "heap/page.h"

enum { SLOT_ALIGNMENT = 16, SLOT_LIST_END = 1 };

struct slot {
    uintptr_t tombstone, link;
};

[[noreturn]] COLD void slot_report_damage(const struct slot *slot);

FAST void slot_link(struct slot *slot, uintptr_t next) {
    slot->tombstone = range.tombstone;
    slot->link = next * range.link_factor;
}

FAST void slot_push(uintptr_t *list, struct slot *slot) {
    slot_link(slot, *list);
    *list = (uintptr_t)slot;
}

FAST bool slot_is_damaged(const struct slot *slot) {
    const uintptr_t may_differ = (PAGE_BYTES - SLOT_ALIGNMENT) | SLOT_LIST_END;
    return unlikely(((slot->link * range.link_inverse) ^ (uintptr_t)slot) & ~may_differ);
}

// Warns, and ends the list at this slot. The slots after it are lost.
COLD void slot_cut_list(struct slot *slot);

FAST uintptr_t slot_next(struct slot *slot) {
    if (slot_is_damaged(slot)) {
        if (ABI_HEAP_DAMAGE_IS_FATAL) slot_report_damage(slot);
        slot_cut_list(slot);
    }
    return slot->link * range.link_inverse;
}
