#include "process.h"

#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const int relayed_signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
static struct sigaction saved_actions[COUNT(relayed_signals)];
static volatile sig_atomic_t running_child;
static const char *running_name;

// The terminal signals the whole process group, so the child has those already.
static void relay(int number, siginfo_t *information, void *) {
    int saved = errno;
    if (information->si_code != SI_KERNEL || number == SIGHUP) kill(running_child, number);
    errno = saved;
}

static int spawn(pid_t *child, const char *const *command,
                 const posix_spawn_file_actions_t *actions) {
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); // if it is ignored, the child's status is lost
    return posix_spawnp(child, command[0], actions, NULL, (char *const *)command, environ);
}

static int wait_for_status(pid_t child) {
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) fail("cannot wait for process %d: %m", child);
    return status;
}

pid_t process_start(const char *const *command) {
    pid_t child;
    errno = spawn(&child, command, NULL);
    if (errno) fail("cannot run %s: %m", command[0]);
    running_child = child;
    running_name = basename(command[0]);
    struct sigaction action = {.sa_sigaction = relay, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < COUNT(relayed_signals); i++)
        sigaction(relayed_signals[i], &action, &saved_actions[i]);
    return child;
}

int process_wait(pid_t child) {
    int status = wait_for_status(child);
    for (size_t i = 0; i < COUNT(relayed_signals); i++)
        sigaction(relayed_signals[i], &saved_actions[i], NULL);
    if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
    // Say what a shell would have said, had it started the child itself.
    int number = WTERMSIG(status);
    if (number != SIGINT && number != SIGPIPE)
        fprintf(stderr, "objcore: %s died: %s\n", running_name, strsignal(number));
    return 128 + number;
}

int process_run(const char *const *command) { return process_wait(process_start(command)); }

char *process_output(const char *const *command) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) fail("cannot make a pipe: %m");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child;
    int error = spawn(&child, command, &actions);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    FILE *stream = fdopen(ends[0], "r");
    if (!stream) fail("cannot read from %s: %m", command[0]);
    char *output = NULL;
    size_t capacity = 0;
    bool silent = getdelim(&output, &capacity, '\0', stream) < 0;
    fclose(stream);
    if (error || wait_for_status(child) != 0) return NULL;
    return silent ? format("%s", "") : output;
}

char *process_find(const char *name) {
    const char *path = getenv("PATH");
    char *folders = format("%s", path ? path : "");
    for (char *folder; (folder = strsep(&folders, ":"));) {
        char *file = format("%s/%s", *folder ? folder : ".", name);
        struct stat status;
        if (stat(file, &status) == 0 && S_ISREG(status.st_mode) && access(file, X_OK) == 0)
            return file;
    }
    return NULL;
}
