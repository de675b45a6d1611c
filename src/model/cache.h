// A class's method cache: an open-addressed table from selector keys to methods.
//
// Sends read it with no lock; writers hold the class lock. That is safe because a bucket never
// changes its key, a table holds its own mask, and an outgrown table lasts as long as its class
// (tables only double, so the outgrown ones together are smaller than the live one). A search runs
// forward without wrapping, and the last bucket stays empty to stop it.
//
// The class has a copy of the mask, which saves an x86-64 send one dependent load. It is read
// before the table and written after it, so it is never too large; one that is too small causes a
// miss.
//
// A bucket names the method, not its code, so that changing a method's code touches no cache.
#pragma once

#include "model/class.h"

struct bucket {
    const char *_Atomic key;
    Method _Atomic method; // or null, or BUCKET_NO_METHOD
};

struct method_cache {
    uint32_t mask; // in bytes
    uint32_t occupied;
    struct method_cache *outgrown;
    struct bucket buckets[];
};

union empty_cache {
    struct method_cache table;
    char with_its_bucket[sizeof(struct method_cache) + sizeof(struct bucket)];
};
INTERNAL union empty_cache empty_cache;

// For a realized class. Under TSan the assembly is shown no cache, so that every send comes to C.
FAST struct method_cache *_Atomic *cache_of(Class cls) {
    return sanitizer_watches_threads() ? &class_rw(cls)->private_cache : &cls->cache;
}

// The key's bucket, or the empty one where the search ends.
FAST struct bucket *cache_search(struct method_cache *cache, const char *key, bool *found) {
    size_t home = (uintptr_t)key * CACHE_MULTIPLIER >> CACHE_SHIFT & cache->mask;
    for (struct bucket *bucket = (void *)((char *)cache->buckets + home);; bucket++) {
        const char *seen = atomic_load_explicit(&bucket->key, memory_order_relaxed);
        if (likely(*found = seen == key) || !seen) return bucket;
    }
}

// A method, BUCKET_NO_METHOD, or null if the cache does not know.
FAST Method cache_find(struct method_cache *_Atomic *table, const char *key) {
    // Acquire, twice: a table is filled before it is published, and a method likewise.
    struct method_cache *cache = atomic_load_explicit(table, memory_order_acquire);
    bool found = false;
    struct bucket *bucket = cache ? cache_search(cache, key, &found) : NULL;
    return found ? atomic_load_explicit(&bucket->method, memory_order_acquire) : NULL;
}

// The rest need the class lock.

void cache_insert(Class cls, const char *key, Method method);

// Makes the class and all below it forget one key, or all for a null key.
void cache_forget(Class top, const char *key);

// Steps through the buckets that hold a method. `*position` starts at 0; null at the end.
const struct bucket *cache_next(Class cls, size_t *position);

void cache_destroy(Class cls);
