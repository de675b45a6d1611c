// Hashing under a key that is random for each process, so that collisions cannot be prepared.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { hash_key_words = 24 };

#pragma GCC visibility push(hidden)
extern uint64_t hash_key[hash_key_words];
#pragma GCC visibility pop

void hash_start(void);
uint64_t hash_bytes(const void *bytes, size_t size);

static inline uint64_t hash_fold(uint64_t left, uint64_t right) {
    __uint128_t product = (__uint128_t)left * right;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t hash_word(uint64_t word) {
    return hash_fold(hash_fold(word ^ hash_key[0], hash_key[1]), 0x9e3779b97f4a7c15);
}
