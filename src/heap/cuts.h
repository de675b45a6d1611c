// Sets of places in a page, with a bit for each 16 bytes. Places are given in bytes.
#pragma once

#include "heap/slot.h"

enum { CUT_WORD_BYTES = 64 * SLOT_ALIGNMENT };

struct cuts {
    uint64_t words[PAGE_BYTES / CUT_WORD_BYTES];
};

FAST uint64_t cut_bit(size_t at) { return 1ULL << at / SLOT_ALIGNMENT % 64; }

FAST bool cuts_have(const struct cuts *cuts, size_t at) {
    return cuts->words[at / CUT_WORD_BYTES] & cut_bit(at);
}

FAST void cuts_flip(struct cuts *cuts, size_t at) {
    cuts->words[at / CUT_WORD_BYTES] ^= cut_bit(at);
}

// The first place from `at` on, or else `end`, which is above them all. Relaxed: a page's cuts may
// be changing, but never those at the two ends of a live object or between them.
FAST size_t cuts_next(const struct cuts *cuts, size_t at, size_t end) {
    for (; at < end; at += CUT_WORD_BYTES - at % CUT_WORD_BYTES) {
        uint64_t word = __atomic_load_n(&cuts->words[at / CUT_WORD_BYTES], __ATOMIC_RELAXED);
        word >>= at / SLOT_ALIGNMENT % 64;
        if (word) return at + (size_t)__builtin_ctzll(word) * SLOT_ALIGNMENT;
    }
    return end;
}
