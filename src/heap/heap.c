// The slow paths of allocation and freeing, and the life of a thread's heap.
//
// When a thread exits, its pages become orphans: any thread adopts one when it needs a page of that
// size. One that only frees there does not, or it would hoard pages that it never allocates from.
// Heap records are reused but never freed, so a stale pointer to one is safe to lock.
#include "heap/heap.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/probe.h"
#include "base/thread.h"
#include "heap/bias.h"
#include "heap/lists.h"
#include "heap/loan.h"
#include "heap/system.h"

#include <sys/auxv.h>

static struct heap no_heap = {.supply = {[0 ... HEAP_BINS - 1] = &no_page.free}};
thread_local struct heap *thread_heap = &no_heap;

// Their lock guards all their lists, and the two chains of heaps.
static struct heap orphans;
static struct heap *idle_heaps, *_Atomic all_heaps; // the second only grows, and is read unlocked
static pthread_key_t exit_key;

static enum lock_rank rank_of(const struct heap *heap) {
    return heap == &orphans ? LOCK_ORPHANS : LOCK_THREAD_HEAP;
}

// Collecting first means that no page is pending when it changes heaps.
static void lock_and_collect(struct heap *heap) {
    lock_acquire(&heap->lock, rank_of(heap));
    pages_collect(heap);
}

static void unlock(struct heap *heap) { lock_release(&heap->lock, rank_of(heap)); }

static struct heap *own_heap(void) {
    if (likely(thread_heap != &no_heap)) return thread_heap;
    lock_and_collect(&orphans);
    struct heap *heap = idle_heaps;
    if (heap) {
        idle_heaps = heap->next_idle;
    } else {
        heap = memory_cache_lines(sizeof *heap);
        memcpy(heap->supply, no_heap.supply, sizeof heap->supply);
        heap->bias_token = bias_make_token();
        heap->next = all_heaps;
        all_heaps = heap;
    }
    unlock(&orphans);
    thread_arm_exit(exit_key, heap);
    bias_thread_token = heap->bias_token;
    return thread_heap = heap;
}

static bool has_loan(const struct heap *heap, size_t bin) {
    return heap->supply[bin] == &heap->loans[bin].free;
}

static struct page *current_page(const struct heap *heap, size_t bin) {
    if (has_loan(heap, bin)) return &no_page;
    return (struct page *)((char *)heap->supply[bin] - offsetof(struct page, free));
}

// Under the heap's lock. True if the bin had a loan that did not suit it.
static bool end_supply(struct heap *heap, size_t bin) {
    if (has_loan(heap, bin)) return loan_end(heap, bin);
    if (current_page(heap, bin) != &no_page) page_set_aside(heap, current_page(heap, bin));
    return false;
}

static void orphan_all(struct page **list) {
    while (*list) {
        bias_give_up(*list);
        page_hand_over(*list, &orphans);
    }
}

static void retire_heap(void *argument) {
    struct heap *heap = argument;
    thread_heap = &no_heap;
    bias_thread_token = BIAS_NO_TOKEN;
    lock_and_collect(heap);
    for (size_t bin = 0; bin < HEAP_BINS; bin++) end_supply(heap, bin);

    lock_and_collect(&orphans);
    for (size_t i = 0; i < HEAP_LISTS; i++) orphan_all(&heap->lists[i]);
    heap->next_idle = idle_heaps;
    idle_heaps = heap;
    unlock(&orphans);
    unlock(heap);
}

SLOW void heap_relist(struct page *page) {
    struct heap *heap = thread_heap;
    lock_acquire(&heap->lock, LOCK_THREAD_HEAP);
    page_relist(page);
    pages_collect(heap);
    unlock(heap);
}

typedef struct page *page_finder(struct heap *heap, size_t bin, size_t slot_size);

// The fuller pages go first, so that the sparse ones may empty.
static struct page *find_room(struct heap *heap, size_t bin, size_t) {
    struct page *partial = heap->lists[LIST_PARTIAL + bin];
    return partial ? partial : heap->lists[LIST_SPARSE + bin];
}

// The page that `find` gives among the heap's, or else among the orphans, adopted.
static struct page *find_or_adopt(page_finder *find, struct heap *heap, size_t bin,
                                  size_t slot_size) {
    struct page *page = find(heap, bin, slot_size);
    if (page) return page;
    lock_and_collect(&orphans);
    if ((page = find(&orphans, bin, slot_size))) page_hand_over(page, heap);
    unlock(&orphans);
    return page;
}

// A page that had no gap to suit is not asked again, so the limit only keeps one pause short.
static bool borrow(page_finder *find, struct heap *heap, size_t bin, size_t slot_size) {
    enum { MOST_LENDERS_ASKED = 8 };
    for (int asked = 0; asked < MOST_LENDERS_ASKED; asked++) {
        struct page *lender = find_or_adopt(find, heap, bin, slot_size);
        if (!lender) break;
        if (loan_take(heap, lender, bin, slot_size)) return true;
    }
    return false;
}

// Under the heap's lock. Gaps in mixed pages come before an empty page, which new survivors would
// pin. A loan is slower than a page, so mixing another is the last resort before growing.
static void change_supply(struct heap *heap, size_t bin, size_t slot_size, bool may_borrow) {
    bool has_filled_one = heap->supply[bin] != &no_page.free;
    if (end_supply(heap, bin)) may_borrow = false;
    struct page *page = find_or_adopt(find_room, heap, bin, slot_size);
    if (page) return page_make_current(heap, page);
    if (may_borrow) {
        if (borrow(loan_find_mixed, heap, bin, slot_size)) return;
        if (!CHECKING) page = page_take(has_filled_one, false);
        if (!page && borrow(loan_find_unmixed, heap, bin, slot_size)) return;
    }
    if (!page) page = page_take(has_filled_one, true);
    if (!page) return;
    page_open(heap, page, bin, slot_size);
    page_make_current(heap, page);
}

// Returns how many pages it looked at.
static size_t close_dead_pages(struct heap *heap) {
    if (heap->has_vanished || !__atomic_load_n(&heap->pending, __ATOMIC_RELAXED)) return 0;
    size_t seen = 0;
    lock_acquire(&heap->lock, LOCK_THREAD_HEAP);
    for (struct page *page = heap->pending, *next; page; page = next, seen++) {
        next = page->links[PENDING].next;
        page_close_if_dead(page);
    }
    unlock(heap);
    return seen;
}

// A thread that frees a page's last object, after others have returned the rest, does not notice.
// So those who use up supplies look for such pages, at intervals that repay the search.
static void sweep_now_and_then(void) {
    enum { LEAST_INTERVAL = CHECKING ? 1 : 64, LOOKS_PER_SUPPLY = 4 };
    static atomic_long supplies_left; // relaxed, and a lost update does no harm
    long left = atomic_load_explicit(&supplies_left, memory_order_relaxed);
    atomic_store_explicit(&supplies_left, left ? left - 1 : LEAST_INTERVAL, memory_order_relaxed);
    if (left) return;
    size_t looks = 0;
    for (struct heap *heap = all_heaps; heap; heap = heap->next)
        looks += 1 + close_dead_pages(heap);
    atomic_store_explicit(&supplies_left, LEAST_INTERVAL + looks / LOOKS_PER_SUPPLY,
                          memory_order_relaxed);
}

// Gives the bin a supply with a free slot. False if the range is full.
static bool refill(size_t bin, size_t slot_size, bool may_borrow) {
    struct heap *heap = own_heap();
    struct page *page = current_page(heap, bin);
    if (!__atomic_load_n(&heap->pending, __ATOMIC_RELAXED) && page_carve(page)) return true;

    lock_and_collect(heap);
    bool is_used_up = page->free & SLOT_LIST_END && page->carved == page->capacity;
    if (is_used_up) change_supply(heap, bin, slot_size, may_borrow);
    unlock(heap);
    if (is_used_up) sweep_now_and_then();
    return !(*heap->supply[bin] & SLOT_LIST_END) || page_carve(current_page(heap, bin));
}

SLOW void *heap_allocate(size_t size, size_t alignment) {
    if (size > HEAP_LARGEST_SLOT || !range.pages) return system_allocate(size, alignment);
    size_t slot_size = size, bin = bin_for(&slot_size);
    bool may_borrow = alignment <= SLOT_ALIGNMENT;
    if ((*thread_heap->supply[bin] & SLOT_LIST_END ||
         (!may_borrow && has_loan(thread_heap, bin))) &&
        !refill(bin, slot_size, may_borrow))
        return system_allocate(size, alignment);
    uintptr_t *supply = thread_heap->supply[bin];
    struct slot *slot = (struct slot *)*supply;
    *supply = slot_next(slot);
    return memset(slot, 0, size);
}

// A page that must be listed as pending cannot close until it is. Any other may have closed, or
// even be in use again, by now: then the look at it finds nothing to do.
static SLOW void tell_heap(struct page *page, unsigned news) {
    for (bool is_told = false; !is_told;) {
        // Acquire: the heap's record may be new.
        struct heap *heap = atomic_load_explicit(&page->heap, memory_order_acquire);
        if (!heap || heap->has_vanished) return;
        lock_acquire(&heap->lock, rank_of(heap));
        is_told = atomic_load_explicit(&page->heap, memory_order_relaxed) == heap;
        if (is_told && news & PAGE_IS_PENDING) page_list_as_pending(heap, page);
        if (is_told) page_close_if_dead(page);
        unlock(heap);
    }
}

SLOW void heap_free_elsewhere(void *memory) {
    if (!range_contains(memory)) return system_free(memory);
    struct page *page = page_of(memory);
    unsigned news = page_return_slot(page, memory);
    if (unlikely(news)) tell_heap(page, news);
}

static void choose_link_factor(void) {
    // The kernel's random bytes also seed glibc's guards, so only a mixture of them is exposed.
    uint64_t random[2];
    memcpy(random, (void *)getauxval(AT_RANDOM), sizeof random);
    uint64_t factor = ((random[0] * 0x9e3779b97f4a7c15 >> 32 ^ random[1]) * (random[0] | 1)) | 1;
    // Newton's method, modulo 2^64: each step doubles the number of right bits, from 3.
    uint64_t inverse = factor;
    while (factor * inverse != 1) inverse *= 2 - factor * inverse;
    range.link_factor = factor;
    range.link_inverse = inverse;
}

void heap_start(uintptr_t tombstone) {
    range.tombstone = tombstone;
    choose_link_factor();
    exit_key = thread_exit_key(retire_heap);

    const char *objection = options.system_heap          ? "OBJC_SYSTEM_HEAP is set"
                            : sanitizer_watches_memory() ? "a memory checker is watching"
                                                         : range_reserve();
    if (options.print_fast_paths && objection) warn("heap: system (%s)", objection);
    if (options.print_fast_paths && !objection) warn("heap: slab");
    bias_start();
}

// In the child, the heaps of vanished threads may be in mid-change. They stay as they are, and no
// thread gets one: their objects live on, but their free slots are never used.
void heap_fork(enum fork_phase phase) {
    if (phase == FORK_CHILD) {
        for (struct heap *heap = all_heaps; heap; heap = heap->next)
            heap->has_vanished = heap != thread_heap;
        idle_heaps = NULL; // one may still have been locked by the thread that left it
        bias_fork_child();
    }
    if (thread_heap != &no_heap) lock_around_fork(&thread_heap->lock, LOCK_THREAD_HEAP, phase);
    lock_around_fork(&orphans.lock, LOCK_ORPHANS, phase);
    pages_fork(phase);
}
