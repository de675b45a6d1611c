// The heap's address range, and its pages.
//
// Objects live in 64 KiB pages inside one reserved range, so a subtraction and a comparison tell
// them from stack, static and calloc memory. A page holds slots of one size, unless it is mixed
// (see loan.h). It has no header: its record is in an array beside the range.
#pragma once

#include "abi.h"
#include "base/compiler.h"
#include "base/lock.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum { PAGE_SHIFT_BITS = 16, PAGE_BYTES = 1 << PAGE_SHIFT_BITS, PAGE_SIDE_KINDS = 2 };

// The word that holds an object's count. Where that is not the isa, a page ends with one for each
// 16 bytes of its slots, so that finding it takes no load.
#if ABI_PACKS_ISA
typedef uintptr_t state_bits;
enum { PAGE_SLOT_BYTES = PAGE_BYTES };
#else
typedef uint16_t state_bits;
enum { PAGE_SLOT_BYTES = PAGE_BYTES / 9 * 8 / CACHE_LINE * CACHE_LINE };
#endif
typedef _Atomic state_bits state_word;

FAST state_word *page_state_word(const void *object) {
    uintptr_t offset = (uint16_t)(uintptr_t)object;
    return (state_word *)((uintptr_t)object - offset + PAGE_SLOT_BYTES) + offset / 16;
}

struct page {
    // Read by any thread that holds one of the page's objects. These change under its heap's lock.
    alignas(CACHE_LINE) struct heap *_Atomic heap; // null while the page is in the pool
    uint32_t slot_size;                            // and then 0
    uint32_t reciprocal;                           // 2^32 / slot_size, rounded up
    uint16_t capacity, bin;
    _Atomic uint16_t floor; // how many objects are left when the countdown runs out
    _Atomic uint8_t list;
    struct cuts *_Atomic cuts; // null unless it is mixed; the sizes above then stay as they were
    atomic_uintptr_t *_Atomic side[PAGE_SIDE_KINDS]; // a word for each slot; made on demand

    // Written by its heap's thread.
    alignas(CACHE_LINE) uintptr_t free; // the first free slot; see slot.h
    _Atomic int64_t countdown;          // frees until the page changes lists
    uint16_t carved;                    // how many slots have ever been on the free list
    uint16_t largest_lent;              // while it is mixed

    // Written by other threads, as they free its objects.
    alignas(CACHE_LINE) _Atomic uint64_t returned;

    // Its places in its heap's lists, under that heap's lock.
    struct page_link {
        struct page *next, **from;
    } links[2];
};

// All that the fast paths read, on one cache line. It does not change after the start.
struct range {
    alignas(CACHE_LINE) uintptr_t base;
    uintptr_t size; // 0 if there is no range
    struct page *pages;
    uintptr_t pages_from_zero; // where `pages` would start if the range began at address 0
    uintptr_t tombstone, link_factor, link_inverse; // see slot.h
};
INTERNAL struct range range;

FAST bool range_contains(const void *address) {
    return (uintptr_t)address - range.base < range.size;
}

FAST struct page *page_of(const void *address) {
    return (struct page *)(range.pages_from_zero +
                           ((uintptr_t)address >> PAGE_SHIFT_BITS) * sizeof(struct page));
}

FAST uintptr_t page_start(const struct page *page) {
    return range.base + ((uintptr_t)(page - range.pages) << PAGE_SHIFT_BITS);
}

FAST size_t page_slots_end(const struct page *page) {
    return (size_t)page->capacity * page->slot_size;
}

// Whether one of the page's original slots starts at this address; if so, `*index` is its number.
FAST bool page_slot_index(const struct page *page, const void *address, size_t *index) {
    uint64_t scaled = (uint64_t)(uint16_t)(uintptr_t)address * page->reciprocal;
    *index = scaled >> 32;
    return (uint32_t)scaled < PAGE_BYTES;
}

// Reserves the range. Returns null, or the reason why there is none.
const char *range_reserve(void);

// How many pages, from the first, have records that may be read. It only grows.
size_t range_pages_in_use(void);

// The pool of empty pages. Taking one gives null if the range is full; unless the heap may grow,
// also if none is resident. One that `will_fill` may be resident whole from its first use.
struct page *page_take(bool will_fill, bool may_grow);
void page_give_back(struct page *page);

void pages_fork(enum fork_phase phase);
