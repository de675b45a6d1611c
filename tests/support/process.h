// What the tests of reliability ask of the kernel.
#ifndef TEST_PROCESS_H
#define TEST_PROCESS_H

#include "test.h"

#include <signal.h>
#include <sys/wait.h>

static inline long resident_bytes(void) {
    char line[128];
    FILE *file = fopen("/proc/self/statm", "re");
    CHECK(file && fgets(line, sizeof line, file));
    fclose(file);
    return strtol(strchr(line, ' '), NULL, 10) * getpagesize();
}

/// Starts this program again in its own place, with one argument.
static inline void relaunch(const char *argument) {
    execl("/proc/self/exe", "test", argument, (char *)NULL);
    TEST_FAIL("cannot relaunch for %s", argument);
}

struct ending {
    int status;
    char message[1024]; // the start of standard error
};

/// Calls a function in a child process, and says how that ended.
static inline struct ending in_child(void (*body)(long), long argument) {
    int ends[2];
    CHECK_EQ(pipe(ends), 0);
    pid_t child = fork();
    CHECK(child >= 0);
    if (!child) {
        dup2(ends[1], STDERR_FILENO);
        body(argument);
        _exit(0);
    }
    close(ends[1]);
    struct ending ending = {0};
    FILE *errors = fdopen(ends[0], "r");
    ending.message[fread(ending.message, 1, sizeof ending.message - 1, errors)] = 0;
    fclose(errors);
    CHECK_EQ(waitpid(child, &ending.status, 0), child);
    return ending;
}

/// Checks that the function succeeds silently in each of several children.
static inline void pass_in_children(void (*body)(long), int count) {
    for (int i = 0; i < count; i++) {
        struct ending ending = in_child(body, i);
        CHECK_STR(ending.message, "");
        CHECK_EQ(ending.status, 0);
    }
}

/// Whether the runtime stopped the process, with these words in its message.
static inline int stopped_with(const struct ending *ending, const char *words) {
    return WIFSIGNALED(ending->status) && WTERMSIG(ending->status) == SIGABRT &&
           strstr(ending->message, "objc[") && strstr(ending->message, words);
}

#endif
