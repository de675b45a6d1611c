#include "model/cache.h"

#include "base/hooks.h"
#include "base/memory.h"

#include <stdlib.h>

static_assert(offsetof(struct method_cache, mask) == CACHE_MASK_OFFSET, "assembly");
static_assert(offsetof(struct method_cache, buckets) == CACHE_BUCKETS_OFFSET, "assembly");
static_assert(offsetof(struct bucket, method) == BUCKET_METHOD_OFFSET, "assembly");
static_assert(offsetof(struct objc_class, cache_mask) == ABI_CLASS_CACHE_MASK_OFFSET, "assembly");
static_assert(sizeof(struct bucket) == BUCKET_SIZE, "assembly");

enum { SMALLEST_CAPACITY = CHECKING ? 2 : 4, LARGEST_FIRST_CAPACITY = CHECKING ? 2 : 32 };

union empty_cache empty_cache;

static size_t capacity_of(const struct method_cache *cache) {
    return cache->mask / BUCKET_SIZE + 1;
}

// The buckets after the last home take the searches that run off the end. Longer runs occur in
// larger tables.
static size_t buckets_for(size_t capacity) { return capacity + __builtin_ctzl(capacity) + 1; }

// Null for a cache that has never held anything: that one may be the compiler's, and is shared.
static struct method_cache *own_cache(Class cls) {
    struct method_cache *cache = *cache_of(cls);
    return cache && cache->occupied ? cache : NULL;
}

// At most half the home buckets fill, so that most sends hit on their first probe.
static bool try_insert(struct method_cache *cache, const char *key, Method method) {
    bool found;
    struct bucket *bucket = cache_search(cache, key, &found);
    size_t capacity = capacity_of(cache);
    if (!found) {
        if (cache->occupied == capacity / 2 || bucket == &cache->buckets[buckets_for(capacity) - 1])
            return false;
        cache->occupied++;
    }
    atomic_store_explicit(&bucket->method, method, memory_order_release);
    atomic_store_explicit(&bucket->key, key, memory_order_release);
    return true;
}

// Null in the rare case that the entries run off its end.
static struct method_cache *copy_with(struct method_cache *old, size_t capacity, const char *key,
                                      Method method) {
    struct method_cache *cache = memory_zeroed(sizeof *cache + buckets_for(capacity) * BUCKET_SIZE);
    cache->mask = (capacity - 1) * BUCKET_SIZE;
    cache->outgrown = old;
    bool fits = true;
    for (size_t i = 0; old && fits && i < buckets_for(capacity_of(old)); i++)
        if (old->buckets[i].method)
            fits = try_insert(cache, old->buckets[i].key, old->buckets[i].method);
    if (fits && try_insert(cache, key, method)) return cache;
    free(cache);
    return NULL;
}

// A class is likely to be sent about as many selectors as it has methods.
static size_t first_capacity(Class cls) {
    size_t capacity = SMALLEST_CAPACITY;
    while (capacity < LARGEST_FIRST_CAPACITY && capacity < 2 * class_rw(cls)->method_count)
        capacity *= 2;
    return capacity;
}

void cache_insert(Class cls, const char *key, Method method) {
    struct method_cache *old = own_cache(cls), *cache;
    if (old && try_insert(old, key, method)) return;
    size_t capacity = old ? 2 * capacity_of(old) : first_capacity(cls);
    while (!(cache = copy_with(old, capacity, key, method))) capacity *= 2;
    atomic_store_explicit(cache_of(cls), cache, memory_order_release);
    if (cls->cache == cache)
        atomic_store_explicit(&cls->cache_mask, cache->mask, memory_order_release);
}

void cache_forget(Class top, const char *key) {
    FOR_EACH_DESCENDANT (cls, top) {
        struct method_cache *cache = own_cache(cls);
        if (!cache) continue;
        bool found = true;
        struct bucket *bucket = key ? cache_search(cache, key, &found) : cache->buckets;
        size_t count = key ? found : buckets_for(capacity_of(cache));
        // Relaxed: a send that races with the change may run either method.
        while (count--) atomic_store_explicit(&bucket++->method, NULL, memory_order_relaxed);
    }
    if (hooks.methods_changed) hooks.methods_changed();
}

const struct bucket *cache_next(Class cls, size_t *position) {
    struct method_cache *cache = own_cache(cls);
    while (cache && *position < buckets_for(capacity_of(cache))) {
        const struct bucket *bucket = &cache->buckets[(*position)++];
        if ((uintptr_t)bucket->method > BUCKET_NO_METHOD) return bucket;
    }
    return NULL;
}

void cache_destroy(Class cls) {
    for (struct method_cache *cache = own_cache(cls), *next; cache; cache = next) {
        next = cache->outgrown;
        free(cache);
    }
}
