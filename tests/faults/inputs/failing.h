// Launches this program with the argument "work" again and again, failing each request for memory
// in turn, from launch on: first that one alone, then all from there.
#include "process.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>

enum { NEVER_FAILED = 3 };

static _Atomic long requests;

// FAIL_AT=-N fails every request from the Nth on.
static long fail_at(void) { return getenv("FAIL_AT") ? strtol(getenv("FAIL_AT"), NULL, 10) : 0; }

static int must_fail(void) {
    long at = fail_at(), request = ++requests;
    if (request != at && (at >= 0 || request < -at)) return 0;
    errno = ENOMEM;
    return 1;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size) { return must_fail() ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return must_fail() ? NULL : __libc_calloc(count, size); }
void *realloc(void *block, size_t size) { return must_fail() ? NULL : __libc_realloc(block, size); }

void *aligned_alloc(size_t alignment, size_t size) {
    return must_fail() ? NULL : __libc_memalign(alignment, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
    if (must_fail()) return MAP_FAILED;
    return (void *)syscall(SYS_mmap, address, size, protection, flags, file, offset);
}

int mprotect(void *address, size_t size, int protection) {
    return must_fail() ? -1 : (int)syscall(SYS_mprotect, address, size, protection);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void launch_failing(long at) {
    char number[24];
    snprintf(number, sizeof number, "%ld", at);
    setenv("FAIL_AT", number, 1);
    relaunch("work");
}

// Returns how many requests there are.
static long fail_each(long sign, int (*is_clear)(const struct ending *), long *stops) {
    for (long at = 1;; at++) {
        struct ending ending = in_child(launch_failing, sign * at);
        if (WIFEXITED(ending.status) && WEXITSTATUS(ending.status) == NEVER_FAILED) return at - 1;
        if (ending.status && !is_clear(&ending))
            TEST_FAIL("FAIL_AT=%ld gave status %#x: %s", sign * at, ending.status, ending.message);
        *stops += ending.status != 0;
    }
}

// Ends a launch that has done its work.
static void finish_work(void) { _exit(requests < labs(fail_at()) ? NEVER_FAILED : 0); }

// Each launch must finish, or end in a way that `is_clear` accepts.
static void fail_each_request(int (*is_clear)(const struct ending *)) {
    long stops = 0;
    CHECK(fail_each(1, is_clear, &stops) > 50);
    CHECK(fail_each(-1, is_clear, &stops) > 50);
    CHECK(stops > 100);
}
