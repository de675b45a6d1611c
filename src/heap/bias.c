// Revocation, and the policy that keeps it rare.
//
// A barrier costs as much as a thousand atomic operations. So a heap that has been revoked a few
// times loses all its pages to one barrier, and opens its new ones shared for a time that doubles
// with each offence. The record of offences passes to the next thread that uses the heap.
#include "heap/bias.h"

#include "base/fatal.h"
#include "base/options.h"

#include <errno.h>
#include <linux/membarrier.h>
#include <sys/rseq.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    REVOCATIONS_TOLERATED = CHECKING ? 64 : 2,
    SHORTEST_BACK_OFF_MS = CHECKING ? 0 : 20,
    LONGEST_BACK_OFF_MS = 10000,
};

static bool is_enabled;

static bool membarrier(int command) { return syscall(SYS_membarrier, command, 0, 0) == 0; }

static bool thread_has_rseq(void) {
    const volatile struct rseq *area = (void *)((char *)__builtin_thread_pointer() + __rseq_offset);
    return __rseq_size && (int32_t)area->cpu_id >= 0;
}

static const char *enable(void) {
    if (options.disable_biased_counts) return "OBJC_DISABLE_BIASED_COUNTS is set";
    if (!CPU_HAS_RESTARTABLE_STORE) return "not on this processor";
    if (!range.pages) return "there is no slab heap";
    if (!thread_has_rseq()) return "no rseq";
    // Registering is quick only while there is one thread, so it cannot wait until needed.
    if (!membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_RSEQ)) return "no membarrier";
    is_enabled = true;
    return NULL;
}

void bias_start(void) {
    static const char never = 0;
    range.single_threaded = options.disable_biased_counts ? &never : &__libc_single_threaded;
    range.rseq_offset = __rseq_offset;
    const char *objection = enable();
    if (options.print_fast_paths && objection) warn("counts: atomic (%s)", objection);
    if (options.print_fast_paths && !objection) warn("counts: biased (rseq, membarrier)");
}

// The pages of vanished threads need no barrier, and one that was being revoked must not stay so.
void bias_fork_child(void) {
    struct page *end = range.pages + (range.size >> PAGE_SHIFT_BITS);
    for (struct page *page = range.pages; is_enabled && page != end; page++)
        if (page->bias != BIAS_SHARED && page->bias != (uintptr_t)thread_heap)
            page->bias = BIAS_SHARED;
}

static void restart_all_sequences(void) {
    if (membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED_RSEQ)) return;
    fatal("membarrier worked at launch but now fails (%s), so an object cannot pass between "
          "threads; allow that system call, or set OBJC_DISABLE_BIASED_COUNTS=YES",
          strerror(errno));
}

static bool change(struct page *page, uintptr_t from, uintptr_t to) {
    return atomic_load_explicit(&page->bias, memory_order_relaxed) == from &&
           atomic_compare_exchange_strong(&page->bias, &from, to);
}

// A revoker holds no object on these pages, so any of them may empty, be biased again and be marked
// by another revoker before the barrier is over. The mark that is its own tells the cases apart.
static void revoke_all_of(uintptr_t owner) {
    const uintptr_t mark = (uintptr_t)&mark | BIAS_REVOKING;
    struct page *end = range.pages + (range.size >> PAGE_SHIFT_BITS);
    for (struct page *page = range.pages; page != end; page++) change(page, owner, mark);
    restart_all_sequences();
    for (struct page *page = range.pages; page != end; page++) change(page, mark, BIAS_SHARED);
}

COLD void bias_revoke(struct page *page) {
    uintptr_t bias = atomic_load(&page->bias);
    while (bias != BIAS_SHARED && !(bias & BIAS_REVOKING) &&
           !atomic_compare_exchange_weak(&page->bias, &bias, BIAS_REVOKING))
        continue;
    if (bias == BIAS_SHARED) return;

    // Whoever finds a page marked issues a barrier too, and so never waits for another thread.
    if (!(bias & BIAS_REVOKING) && ++((struct heap *)bias)->revocations > REVOCATIONS_TOLERATED)
        revoke_all_of(bias);
    else
        restart_all_sequences();
    // The caller's object keeps the page from being reused meanwhile.
    atomic_store_explicit(&page->bias, BIAS_SHARED, memory_order_release);
}

static uint64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static bool is_backing_off(struct heap *heap) {
    if (atomic_load_explicit(&heap->revocations, memory_order_relaxed) > REVOCATIONS_TOLERATED) {
        atomic_store_explicit(&heap->revocations, 0, memory_order_relaxed);
        heap->back_off = 2 * heap->back_off + SHORTEST_BACK_OFF_MS;
        if (heap->back_off > LONGEST_BACK_OFF_MS) heap->back_off = LONGEST_BACK_OFF_MS;
        heap->shared_until = milliseconds() + heap->back_off;
    }
    if (heap->shared_until && milliseconds() >= heap->shared_until) heap->shared_until = 0;
    return heap->shared_until;
}

void bias_claim_empty_page(struct page *page, struct heap *heap) {
    bool biased = is_enabled && thread_has_rseq() && !is_backing_off(heap);
    atomic_store_explicit(&page->bias, biased ? (uintptr_t)heap : BIAS_SHARED,
                          memory_order_release);
}

// The owner is in no sequence, so no barrier is needed; release publishes its plain stores.
void bias_give_up(struct page *page) {
    atomic_store_explicit(&page->bias, BIAS_SHARED, memory_order_release);
}
