// A memory barrier that one thread imposes on all the others, so that their fast paths need none.
//
// A fast path stores that it is under way, and then looks at a flag. The rare path sets that flag,
// imposes the barrier, and then looks for the store. One of the two is sure to see the other.
#pragma once

#include "base/compiler.h"

#include <stdatomic.h>

// Until barrier_start succeeds, no fast path may rely on a barrier. Call that only on x86-64, and
// not under TSan, which would not see the order that a barrier gives.
INTERNAL bool barrier_is_ready;
bool barrier_start(void);

// What a fast path puts between its store and its look.
FAST void barrier_point(void) { atomic_signal_fence(memory_order_seq_cst); }

// It keeps errno. In a sandbox that has come to forbid membarrier, it takes 20 ms.
void barrier_impose(void);

// Also restarts every restartable sequence. False, with errno, if a sandbox has come to forbid it.
bool barrier_try_restart(void);
