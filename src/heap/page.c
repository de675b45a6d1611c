// The pool of empty pages, and its dealings with the kernel. The pool's lock guards all of it.
//
// The range comes into use a chunk (one huge page) at a time. An empty page is dirty, and still
// resident, or clean. Dirty pages are reused first, lowest first; past a limit, the highest go back
// to the system, whole chunks before single pages.
//
// A dense chunk is backed by a huge page, which saves 511 faults in 512. In a light one only what
// is touched is resident: those serve small programs, and pages that may hold a few objects.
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

enum { DIRTY, CLEAN };

static struct chunk {
    uint32_t empty[2]; // a bit for each page that is dirty, and for each that is clean
    bool is_dense;
    bool is_split; // dense, but partly purged: the kernel must not make it one huge page again
} chunks[MOST_CHUNKS];

// By density, then dirty or clean.
static struct page_set {
    size_t count, lowest_chunk; // no page of the set is in a lower chunk
} sets[2][2];

static lock_t pool_lock;
static atomic_size_t used_chunks; // also read with no lock; it grows after the records are usable

const char *range_reserve(void) {
    // Under a limit on address space, most of it is left to the program.
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    size_t count = limit.rlim_cur / 16 / CHUNK_BYTES;
    if (count > MOST_CHUNKS) count = MOST_CHUNKS;
    if (!count) return "the limit on address space is too low";

    size_t records = count * CHUNK_PAGES * sizeof(struct page);
    void *memory = mmap(NULL, records + (count + 1) * CHUNK_BYTES, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return "no address range could be reserved";
    range.pages = memory;
    range.base = round_up((uintptr_t)memory + records, CHUNK_BYTES);
    range.pages_from_zero =
        (uintptr_t)memory - (range.base >> PAGE_SHIFT_BITS) * sizeof(struct page);
    range.size = count * CHUNK_BYTES;
    return NULL;
}

size_t range_pages_in_use(void) { return used_chunks * CHUNK_PAGES; }

static void *chunk_start(size_t chunk) { return (void *)(range.base + chunk * CHUNK_BYTES); }

static void advise(size_t chunk) {
    bool is_huge = chunks[chunk].is_dense && !chunks[chunk].is_split;
    madvise(chunk_start(chunk), CHUNK_BYTES, is_huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

static void set_split(size_t chunk, bool is_split) {
    if (!chunks[chunk].is_dense || chunks[chunk].is_split == is_split) return;
    chunks[chunk].is_split = is_split;
    advise(chunk);
}

static void add_pages(size_t chunk, int state, uint32_t pages) {
    struct page_set *set = &sets[chunks[chunk].is_dense][state];
    chunks[chunk].empty[state] |= pages;
    set->count += __builtin_popcount(pages);
    if (chunk < set->lowest_chunk) set->lowest_chunk = chunk;
}

static struct page *take_lowest(bool is_dense, int state) {
    struct page_set *set = &sets[is_dense][state];
    size_t chunk = set->lowest_chunk;
    while (chunks[chunk].is_dense != is_dense || !chunks[chunk].empty[state]) chunk++;
    set->lowest_chunk = chunk;
    uint32_t *pages = &chunks[chunk].empty[state];
    size_t index = chunk * CHUNK_PAGES + __builtin_ctz(*pages);
    *pages &= *pages - 1;
    set->count--;
    if (!chunks[chunk].empty[CLEAN]) set_split(chunk, false);
    return &range.pages[index];
}

static bool make_usable(uintptr_t start, uintptr_t end) {
    start &= ~(uintptr_t)(getpagesize() - 1);
    return mprotect((void *)start, end - start, PROT_READ | PROT_WRITE) == 0;
}

static bool use_another_chunk(bool is_dense) {
    if (used_chunks == range.size / CHUNK_BYTES) return false;
    struct page *records = &range.pages[used_chunks * CHUNK_PAGES];
    uintptr_t start = page_start(records);
    if (!make_usable((uintptr_t)records, (uintptr_t)(records + CHUNK_PAGES)) ||
        !make_usable(start, start + CHUNK_BYTES))
        return false;
    chunks[used_chunks].is_dense = is_dense;
    advise(used_chunks);
    add_pages(used_chunks++, CLEAN, UINT32_MAX);
    return true;
}

static struct page *take(bool is_dense, bool may_grow) {
    if (sets[is_dense][DIRTY].count) return take_lowest(is_dense, DIRTY);
    if (sets[false][DIRTY].count) return take_lowest(false, DIRTY);
    if (!may_grow) return NULL;
    if (used_chunks == 0 || (used_chunks == 1 && sets[false][CLEAN].count)) is_dense = false;
    bool has_page = sets[is_dense][CLEAN].count || use_another_chunk(is_dense);
    return has_page ? take_lowest(is_dense, CLEAN) : NULL;
}

struct page *page_take(bool will_fill, bool may_grow) {
    int saved = errno;
    lock_acquire(&pool_lock, LOCK_PAGES);
    struct page *page = take(will_fill, may_grow);
    if (!page && may_grow) page = take(!will_fill, true);
    lock_release(&pool_lock, LOCK_PAGES);
    errno = saved;
    return page;
}

static size_t dirty_count(void) { return sets[false][DIRTY].count + sets[true][DIRTY].count; }

static bool is_all_empty(size_t chunk) {
    return (chunks[chunk].empty[DIRTY] | chunks[chunk].empty[CLEAN]) == UINT32_MAX;
}

static void purge_chunk(size_t chunk) {
    uint32_t pages = chunks[chunk].empty[DIRTY];
    chunks[chunk].empty[DIRTY] = 0;
    sets[chunks[chunk].is_dense][DIRTY].count -= __builtin_popcount(pages);
    add_pages(chunk, CLEAN, pages);
    if (!is_all_empty(chunk)) set_split(chunk, true);
    // Each run of empty pages takes one call. Clean ones join in, so that a huge page goes whole.
    for (uint64_t empty = chunks[chunk].empty[CLEAN]; empty;) {
        size_t first = __builtin_ctzll(empty), length = __builtin_ctzll(~(empty >> first));
        uint64_t run = ((1ULL << length) - 1) << first;
        char *start = (char *)chunk_start(chunk) + first * PAGE_BYTES;
        if (run & pages) madvise(start, length * PAGE_BYTES, MADV_DONTNEED);
        empty &= ~run;
    }
    if (is_all_empty(chunk)) set_split(chunk, false);
}

static void purge(bool is_dense, bool whole_chunks_only) {
    for (size_t chunk = used_chunks;
         chunk-- > 0 && dirty_count() > MOST_DIRTY_PAGES - PURGED_AT_ONCE;)
        if (chunks[chunk].empty[DIRTY] && chunks[chunk].is_dense == is_dense &&
            (is_all_empty(chunk) || !whole_chunks_only))
            purge_chunk(chunk);
}

void page_give_back(struct page *page) {
    size_t index = page - range.pages;
    int saved = errno;
    lock_acquire(&pool_lock, LOCK_PAGES);
    add_pages(index / CHUNK_PAGES, DIRTY, 1U << index % CHUNK_PAGES);
    // Light pages go last, since they serve any request.
    if (dirty_count() > MOST_DIRTY_PAGES) {
        purge(true, true);
        purge(true, false);
        purge(false, true);
        purge(false, false);
    }
    lock_release(&pool_lock, LOCK_PAGES);
    errno = saved;
}

void pages_fork(enum fork_phase phase) { lock_around_fork(&pool_lock, LOCK_PAGES, phase); }
