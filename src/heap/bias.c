// Revocation, and the policy that keeps it rare.
//
// A barrier costs as much as a thousand atomic operations. So a heap that has been revoked a few
// times loses all its pages to one barrier, and opens its new ones shared for a time that doubles
// with each offence. The record of offences passes to the next thread that uses the heap.
#include "heap/bias.h"

#include "base/barrier.h"
#include "base/fatal.h"
#include "base/options.h"
#include "base/thread.h"

#include <errno.h>
#include <string.h>
#include <sys/rseq.h>
#include <sys/single_threaded.h>

enum {
    REVOCATIONS_TOLERATED = CHECKING ? 64 : 2,
    SHORTEST_BACK_OFF_MS = CHECKING ? 0 : 20,
    LONGEST_BACK_OFF_MS = 10000,
};

// What replaces a token while its page is being revoked: alone, or with all its owner's.
enum { MARK_ONE = BIAS_NO_TOKEN + BIAS_TOKEN_STEP, MARK_ALL = MARK_ONE + BIAS_TOKEN_STEP };

atomic_uintptr_t bias_entries[BIAS_ENTRIES];
thread_local uintptr_t bias_thread_token = BIAS_NO_TOKEN;
struct bias_settings bias_settings;

// One for each token.
static struct offences {
    atomic_uint revocations;
    uint32_t back_off;     // these two are the owner's alone, in milliseconds
    uint64_t shared_until; // or 0
} all_offences[BIAS_NO_TOKEN / BIAS_TOKEN_STEP];

static atomic_bool is_revoking_all; // so MARK_ALL is one thread's at a time

static uintptr_t token_in(uintptr_t entry) { return entry % PAGE_BYTES; }

static bool thread_has_rseq(void) {
    const volatile struct rseq *area = (void *)((char *)__builtin_thread_pointer() + __rseq_offset);
    return __rseq_size && (int32_t)area->cpu_id >= 0;
}

static const char *enable(void) {
    if (options.disable_biased_counts) return "OBJC_DISABLE_BIASED_COUNTS is set";
    if (!CPU_HAS_RESTARTABLE_STORE) return "not on this processor";
    if (!range.pages) return "there is no slab heap";
    if (!thread_has_rseq()) return "no rseq";
    if (!barrier_start()) return "no membarrier";
    lock_allow_sole_users();
    return NULL;
}

void bias_start(void) {
    static const char never = 0;
    bias_settings.single_threaded =
        options.disable_biased_counts ? &never : &__libc_single_threaded;
    bias_settings.rseq_offset = __rseq_offset;
    const char *objection = enable();
    if (options.print_fast_paths && objection) warn("counts: atomic (%s)", objection);
    if (options.print_fast_paths && !objection) warn("counts: biased (rseq, membarrier)");
}

uintptr_t bias_make_token(void) {
    static uintptr_t latest;
    if (latest < BIAS_NO_TOKEN) latest += BIAS_TOKEN_STEP;
    return barrier_is_ready ? latest : BIAS_NO_TOKEN;
}

// Replaces a token or mark in every entry that has it; by 0, to share the page.
static void replace_everywhere(uintptr_t old, uintptr_t new) {
    size_t pages = range_pages_in_use();
    for (size_t i = 0; i < pages && i < BIAS_ENTRIES; i++) {
        atomic_uintptr_t *entry = bias_entry((void *)(range.base + i * PAGE_BYTES));
        uintptr_t seen = atomic_load_explicit(entry, memory_order_relaxed);
        if (token_in(seen) == old)
            atomic_compare_exchange_strong(entry, &seen, new ? seen - old + new : 0);
    }
}

// The pages of vanished threads are revoked as usual, when they are needed.
void bias_fork_child(void) {
    if (!is_revoking_all) return;
    replace_everywhere(MARK_ALL, 0);
    is_revoking_all = false;
}

static void restart_all_sequences(void) {
    if (barrier_try_restart()) return;
    fatal("membarrier worked at launch but now fails (%s), so an object cannot pass between "
          "threads; allow that system call, or set OBJC_DISABLE_BIASED_COUNTS=YES",
          strerror(errno));
}

static bool revoke_all_if_due(uintptr_t token) {
    if (token > BIAS_NO_TOKEN ||
        ++all_offences[token / BIAS_TOKEN_STEP].revocations <= REVOCATIONS_TOLERATED ||
        atomic_exchange(&is_revoking_all, true))
        return false;
    replace_everywhere(token, MARK_ALL);
    restart_all_sequences();
    replace_everywhere(MARK_ALL, 0);
    is_revoking_all = false;
    return true;
}

// The caller's object keeps the page from being biased again meanwhile. Whoever finds a page marked
// issues a barrier too, and so never waits for another thread.
SPARES_REGISTERS COLD void bias_revoke(const void *object) {
    atomic_uintptr_t *entry = bias_entry(object);
    uintptr_t start = (uintptr_t)object & -(uintptr_t)PAGE_BYTES, marked = start | MARK_ONE;
    uintptr_t seen = atomic_load(entry);
    do {
        if (seen - token_in(seen) != start) return;
    } while (!atomic_compare_exchange_weak(entry, &seen, marked));
    if (!revoke_all_if_due(token_in(seen))) restart_all_sequences();
    atomic_compare_exchange_strong(entry, &marked, 0);
}

static uint64_t milliseconds(void) { return clock_nanoseconds(CLOCK_MONOTONIC_COARSE) / 1000000; }

static bool is_backing_off(struct offences *own) {
    if (atomic_load_explicit(&own->revocations, memory_order_relaxed) > REVOCATIONS_TOLERATED) {
        atomic_store_explicit(&own->revocations, 0, memory_order_relaxed);
        own->back_off = 2 * own->back_off + SHORTEST_BACK_OFF_MS;
        if (own->back_off > LONGEST_BACK_OFF_MS) own->back_off = LONGEST_BACK_OFF_MS;
        own->shared_until = milliseconds() + own->back_off;
    }
    if (own->shared_until && milliseconds() >= own->shared_until) own->shared_until = 0;
    return own->shared_until;
}

void bias_claim_empty_page(const struct page *page) {
    if (bias_thread_token == BIAS_NO_TOKEN || !thread_has_rseq() ||
        is_backing_off(&all_offences[bias_thread_token / BIAS_TOKEN_STEP]))
        return;
    void *start = (void *)page_start(page);
    uintptr_t vacant = 0;
    atomic_compare_exchange_strong(bias_entry(start), &vacant, bias_own_entry(start));
}

// The owner is in no sequence on this page, so no barrier is needed: the swap publishes its plain
// stores.
void bias_give_up(const struct page *page) {
    uintptr_t start = page_start(page);
    atomic_uintptr_t *entry = bias_entry((void *)start);
    uintptr_t seen = atomic_load_explicit(entry, memory_order_relaxed);
    while (seen - token_in(seen) == start && !atomic_compare_exchange_weak(entry, &seen, 0))
        continue;
}
