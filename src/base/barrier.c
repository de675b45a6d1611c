#include "base/barrier.h"

#include "base/thread.h"

#include <errno.h>
#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

// Longer than the kernel's slowest tick.
enum { DRAIN_NANOSECONDS = 20 * 1000 * 1000 };

bool barrier_is_ready;

static bool membarrier(int command) { return syscall(SYS_membarrier, command, 0, 0) == 0; }

// Registering is quick only while there is one thread, so it cannot wait until needed.
bool barrier_start(void) {
    return barrier_is_ready = membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_RSEQ);
}

bool barrier_try_restart(void) { return membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED_RSEQ); }

// Time does the same work: an x86-64 core holds a store back for microseconds at most, and never
// past an interrupt or a switch of threads.
void barrier_impose(void) {
    int saved_errno = errno;
    atomic_thread_fence(memory_order_seq_cst);
    if (!barrier_try_restart()) {
        uint64_t end = clock_nanoseconds(CLOCK_MONOTONIC) + DRAIN_NANOSECONDS;
        while (clock_nanoseconds(CLOCK_MONOTONIC) < end) thread_nap(DRAIN_NANOSECONDS);
    }
    errno = saved_errno;
}
