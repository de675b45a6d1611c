// Running other programs. A command is a list that ends with a null; PATH is searched.
#pragma once

#include <sys/types.h>

// While the child runs, the terminal's interrupts are left to it and SIGTERM and SIGHUP are passed
// on, so that objcore outlives it and can report and clean up. One child at a time.
pid_t process_start(const char *const *command);

// The child's exit status, or 128 plus the signal that killed it.
int process_wait(pid_t child);

int process_run(const char *const *command);

// Everything that the command wrote to standard output and error, or null if it failed.
char *process_output(const char *const *command);

// The first executable of that name on PATH, or null.
char *process_find(const char *name);
