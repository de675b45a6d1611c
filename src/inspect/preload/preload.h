// What the preloaded module shares with the instrumented runtime.
#pragma once

#include "inspect/shadow.h"

#include <signal.h>

// With this the leak checker stops the other threads.
#define STOP_SIGNAL (SIGRTMAX - 3)

struct preload {
    struct shadow shadow;
    uintptr_t runtime_start, runtime_size; // blocks that this code asks for are not recorded
    bool sees_malloc;                      // false if the program brings a malloc of its own
    int (*instead_of_main)(void);
    // A block is in no cell while realloc moves it, so no thread may be stopped then.
    _Atomic unsigned reallocs_running;
    _Atomic bool reallocs_wait;
};

extern __attribute__((weak, visibility("default"))) struct preload objcore_preload;
