// The pool of empty pages, and its dealings with the kernel. The pool's lock guards all of it.
//
// The range comes into use a chunk (one huge page) at a time. An empty page is dirty, and still
// resident, or clean. Dirty pages are reused first, lowest first; past a limit, the highest go back
// to the system, whole chunks before single pages.
#include "heap/page.h"

#include "base/memory.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CHUNK_PAGES = 32,
    CHUNK_BYTES = CHUNK_PAGES * PAGE_BYTES,
    MOST_CHUNKS = 32768, // 64 GiB
    MOST_DIRTY_PAGES = CHECKING ? 2 * CHUNK_PAGES : 10 * CHUNK_PAGES,
    PURGED_AT_ONCE = CHUNK_PAGES,
};

__attribute__((used)) struct range range; // `used` keeps the optimiser from scattering it

// A bit for each page, a word for each chunk.
struct page_set {
    size_t count, lowest_chunk; // no page of the set is in a lower chunk
    uint32_t chunks[MOST_CHUNKS];
};

static lock_t pool_lock;
static struct page_set dirty, clean;
static atomic_size_t used_chunks; // also read with no lock; it grows after the records are usable

const char *range_reserve(void) {
    // Under a limit on address space, most of it is left to the program.
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    size_t chunks = limit.rlim_cur / 16 / CHUNK_BYTES;
    if (chunks > MOST_CHUNKS) chunks = MOST_CHUNKS;
    if (!chunks) return "the limit on address space is too low";

    size_t records = chunks * CHUNK_PAGES * sizeof(struct page);
    void *memory = mmap(NULL, records + (chunks + 1) * CHUNK_BYTES, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return "no address range could be reserved";
    range.pages = memory;
    range.base = round_up((uintptr_t)memory + records, CHUNK_BYTES);
    range.pages_from_zero =
        (uintptr_t)memory - (range.base >> PAGE_SHIFT_BITS) * sizeof(struct page);
    range.size = chunks * CHUNK_BYTES;
    return NULL;
}

size_t range_pages_in_use(void) { return used_chunks * CHUNK_PAGES; }

static void add_pages(struct page_set *set, size_t chunk, uint32_t pages) {
    set->chunks[chunk] |= pages;
    set->count += __builtin_popcount(pages);
    if (chunk < set->lowest_chunk) set->lowest_chunk = chunk;
}

static struct page *take_lowest(struct page_set *set) {
    while (!set->chunks[set->lowest_chunk]) set->lowest_chunk++;
    uint32_t *pages = &set->chunks[set->lowest_chunk];
    size_t index = set->lowest_chunk * CHUNK_PAGES + __builtin_ctz(*pages);
    *pages &= *pages - 1;
    set->count--;
    return &range.pages[index];
}

static bool make_usable(uintptr_t start, uintptr_t end) {
    start &= ~(uintptr_t)(getpagesize() - 1);
    return mprotect((void *)start, end - start, PROT_READ | PROT_WRITE) == 0;
}

static bool use_another_chunk(void) {
    if (used_chunks == range.size / CHUNK_BYTES) return false;
    struct page *records = &range.pages[used_chunks * CHUNK_PAGES];
    uintptr_t start = page_start(records);
    if (!make_usable((uintptr_t)records, (uintptr_t)(records + CHUNK_PAGES)) ||
        !make_usable(start, start + CHUNK_BYTES))
        return false;
    // A small program stays small; a larger one saves 511 faults in 512.
    if (used_chunks) madvise((void *)start, CHUNK_BYTES, MADV_HUGEPAGE);
    add_pages(&clean, used_chunks++, UINT32_MAX);
    return true;
}

struct page *page_take(bool may_grow) {
    int saved = errno;
    lock_acquire(&pool_lock, LOCK_PAGES);
    struct page *page = dirty.count                                        ? take_lowest(&dirty)
                        : may_grow && (clean.count || use_another_chunk()) ? take_lowest(&clean)
                                                                           : NULL;
    lock_release(&pool_lock, LOCK_PAGES);
    errno = saved;
    return page;
}

static void purge_chunk(size_t chunk) {
    uint32_t pages = dirty.chunks[chunk];
    dirty.chunks[chunk] = 0;
    dirty.count -= __builtin_popcount(pages);
    add_pages(&clean, chunk, pages);
    // Each run of empty pages takes one call. Clean ones join in, so that a huge page goes whole.
    for (uint64_t empty = clean.chunks[chunk]; empty;) {
        int first = __builtin_ctzll(empty), length = __builtin_ctzll(~(empty >> first));
        uint64_t run = ((1ULL << length) - 1) << first;
        void *start = (void *)page_start(&range.pages[chunk * CHUNK_PAGES + first]);
        if (run & pages) madvise(start, (size_t)length * PAGE_BYTES, MADV_DONTNEED);
        empty &= ~run;
    }
}

static void purge(bool whole_chunks_only) {
    for (size_t chunk = used_chunks;
         chunk-- > dirty.lowest_chunk && dirty.count > MOST_DIRTY_PAGES - PURGED_AT_ONCE;) {
        bool is_whole = (dirty.chunks[chunk] | clean.chunks[chunk]) == UINT32_MAX;
        if (dirty.chunks[chunk] && (is_whole || !whole_chunks_only)) purge_chunk(chunk);
    }
}

void page_give_back(struct page *page) {
    size_t index = page - range.pages;
    int saved = errno;
    lock_acquire(&pool_lock, LOCK_PAGES);
    add_pages(&dirty, index / CHUNK_PAGES, 1U << index % CHUNK_PAGES);
    if (dirty.count > MOST_DIRTY_PAGES) {
        purge(true);
        purge(false);
    }
    lock_release(&pool_lock, LOCK_PAGES);
    errno = saved;
}

void pages_fork(enum fork_phase phase) { lock_around_fork(&pool_lock, LOCK_PAGES, phase); }
