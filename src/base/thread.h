// Thread identity, clocks, sleeping, and clean-up at thread exit.
#pragma once

#include "base/compiler.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

// Distinct among live threads, never 0, and unchanged by fork.
FAST uintptr_t thread_identity(void) { return (uintptr_t)__builtin_thread_pointer(); }

FAST uint64_t clock_nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

// Sleeps while `*word` is `seen`. It may return early.
void thread_sleep_on(atomic_uint *word, unsigned seen);
void thread_wake(atomic_uint *word, int threads);

// Less than a second. Unlike nanosleep, it is no cancellation point.
void thread_nap(long nanoseconds);

// Makes a key whose destructor runs at the exit of each thread that called thread_arm_exit. Keys
// made earlier run first; one that is armed again by another's destructor runs again.
pthread_key_t thread_exit_key(void (*destructor)(void *));
void thread_arm_exit(pthread_key_t key, void *argument);
