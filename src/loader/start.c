// The order in which the modules start, and pass through fork.
#include "loader/start.h"

#include "base/fatal.h"
#include "base/hooks.h"
#include "base/options.h"
#include "block/block.h"
#include "dispatch/initialize.h"
#include "loader/load.h"
#include "loader/rival.h"
#include "object/accessor.h"
#include "object/association.h"
#include "object/pool.h"
#include "object/stack.h"
#include "object/sync.h"
#include "object/weak.h"

#include <pthread.h>

static void classes_fork(enum fork_phase phase) {
    if (phase == FORK_CHILD) initialize_fork_child();
    lock_around_fork(&class_lock, LOCK_CLASSES, phase);
}

// Every lock of the runtime, in the order of their ranks.
static void (*const fork_handlers[])(enum fork_phase) = {
    lock_users_fork, loader_fork, classes_fork, selectors_fork, accessor_fork, association_fork,
    weak_fork,       state_fork,  sync_fork,    heap_fork,      block_fork,
};

static void pass(enum fork_phase phase) {
    for (size_t i = 0; i < COUNT_OF(fork_handlers); i++) fork_handlers[i](phase);
}

static void prepare_fork(void) { pass(FORK_PREPARE); }
static void resume_parent(void) { pass(FORK_PARENT); }
static void resume_child(void) { pass(FORK_CHILD); }

void runtime_start(void) {
    // Constructors run one at a time.
    static bool has_started;
    if (has_started) return;
    has_started = true;

    rival_refuse_other_runtime();
    options_read();
    cpu_start();
    // A thread's pools drain before its heap retires.
    pool_start();
    stack_start();
    heap_start((uintptr_t)&freed_class);
    selectors_start();
    if (pthread_atfork(prepare_fork, resume_parent, resume_child))
        fatal("out of memory while starting");
    reader_start();
    inspect_start();
}

// Before the constructors of images (50) and of Foundation (49), also in a static link.
__attribute__((used,
               section(".init_array.00040"))) static void (*const start)(void) = runtime_start;
