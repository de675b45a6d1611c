// XXH3, with the random key as its whole secret: a mere seed would leave known collisions in place.
#include "support/hash.h"

#define XXH_INLINE_ALL
#include <sys/auxv.h>
#include <xxhash.h>

uint64_t hash_key[hash_key_words];

// The kernel's 16 random bytes cost no system call. They also seed the stack protector, so only
// a 64-bit digest of them is used, from which they cannot be recovered.
void hash_start(void) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the auxiliary vector holds an address
    uint64_t seed = XXH3_64bits((const void *)getauxval(AT_RANDOM), 16);
    XXH3_generateSecret(hash_key, sizeof hash_key, &seed, sizeof seed);
}

uint64_t hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits_withSecret(bytes, size, hash_key, sizeof hash_key);
}
