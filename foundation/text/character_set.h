// The concrete character set: a block that tests for membership, and a cache of its answers.
#pragma once

#import "support/support.h"

enum { character_cache_size = 256 };

@interface __NSCFCharacterSet : NSCharacterSet {
  @package
    bool (^_contains)(UTF32Char character);
    // Each word is 0, or a character plus one above a bit for the answer. Threads race to store
    // them, and a word leads to no other memory, so it needs no ordering.
    uint32_t _answers[character_cache_size];
}
@end

DECLARE_CLASS(__NSCFCharacterSet);

// For any set. It sends no message to one of ours that knows the answer.
static inline bool character_set_contains(NSCharacterSet *set, UTF32Char character) {
    if (stored_class(set) == CLASS(__NSCFCharacterSet)) {
        uint32_t *slot = &((__NSCFCharacterSet *)set)->_answers[character % character_cache_size];
        uint32_t answer = __atomic_load_n(slot, __ATOMIC_RELAXED);
        if (LIKELY(answer >> 1 == character + 1)) return answer & 1;
    }
    return [set longCharacterIsMember:character];
}
