// Hands what the probes report to whichever tool launched the program.
#include "base/probe.h"

#include "inspect/layout.h"
#include "inspect/leaks.h"
#include "inspect/library_setup.h"
#include "inspect/tracing.h"

#include <errno.h>
#include <unistd.h>

static bool is_tracing, finds_leaks;
static pid_t launched; // a forked child makes no report

void probes_start(void) {
    launched = getpid();
    is_tracing = tracing_start();
    finds_leaks = leaks_start();
    layout_start();
}

// Libraries are finalized after whatever uses them, so this follows all the program's own clean-up.
__attribute__((destructor)) static void report_at_exit(void) {
    if (getpid() != launched) return;
    if (is_tracing) tracing_at_exit();
    if (finds_leaks) leaks_at_exit();
    layout_at_exit();
}

static void restore_errno(const int *saved) { errno = *saved; }

#define KEEP_ERRNO [[maybe_unused]] CLEANUP(restore_errno) const int saved_errno = errno

// Each of these must be a real call, for STACK_CALLER to be a frame that the unwinder knows.
SLOW void probe_event(enum probe_event event, const void *subject, uintptr_t a, uintptr_t b) {
    KEEP_ERRNO;
    if (is_tracing) tracing_observe(event, subject, a, b, STACK_CALLER);
    if (finds_leaks) leaks_observe(event, subject, a, STACK_CALLER);
}

uintptr_t probe_enter(const char *function, const void *subject, void *return_address,
                      void *frame) {
    if (!is_tracing) return finds_leaks ? library_setup_enter(function, subject) : 0;
    KEEP_ERRNO;
    struct stack_frame caller = {(uintptr_t)return_address, (uintptr_t)frame};
    return tracing_enter(function, subject, caller);
}

void probe_leave(uintptr_t *entered) {
    if (!*entered) return;
    if (!is_tracing) return library_setup_leave(*entered);
    KEEP_ERRNO;
    tracing_leave(*entered);
}

void probe_send(const void *receiver, const void *cls, const void *selector, void *return_address,
                void *frame) {
    KEEP_ERRNO;
    struct stack_frame caller = {(uintptr_t)return_address, (uintptr_t)frame};
    if (finds_leaks) library_setup_send((SEL)selector, caller);
    if (is_tracing) tracing_send((id)receiver, (Class)cls, (SEL)selector, caller);
}
