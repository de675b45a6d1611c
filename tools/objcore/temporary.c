#include "temporary.h"

#include "support.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static char *folder;

// Makes only system calls, so that a signal handler may call it. The folder holds only files.
static void remove_folder(void) {
    int listing = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    alignas(struct dirent64) char entries[4096];
    for (ssize_t length; (length = getdents64(listing, entries, sizeof entries)) > 0;)
        for (char *at = entries; at < entries + length; at += ((struct dirent64 *)at)->d_reclen)
            unlinkat(listing, ((struct dirent64 *)at)->d_name, 0);
    rmdir(folder);
}

static void remove_and_die(int number) {
    remove_folder();
    raise(number);
}

static void make_folder(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    const char *parent = setting("TMPDIR") ? setting("TMPDIR") : "/tmp";
    const char *absolute = realpath(parent, NULL); // the program may change its directory
    folder = absolute ? mkdtemp(format("%s/objcore-XXXXXX", absolute)) : NULL;
    if (!folder) fail("cannot make a temporary folder in %s: %m", parent);
    atexit(remove_folder);
    struct sigaction action = {.sa_handler = remove_and_die, .sa_flags = SA_RESETHAND}, inherited;
    for (size_t i = 0; i < COUNT(endings); i++)
        if (sigaction(endings[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
}

char *temporary_path(const char *name) {
    if (!folder) make_folder();
    return format("%s/%s", folder, name);
}
