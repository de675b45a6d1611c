#include "base/thread.h"

#include "base/fatal.h"

#include <errno.h>
#include <linux/futex.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void thread_sleep_on(atomic_uint *word, unsigned seen) {
    int saved = errno;
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, seen, NULL);
    errno = saved;
}

void thread_wake(atomic_uint *word, int threads) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, threads);
}

void thread_nap(long nanoseconds) {
    int saved = errno;
    syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = nanoseconds}, NULL);
    errno = saved;
}

pthread_key_t thread_exit_key(void (*destructor)(void *)) {
    pthread_key_t key;
    int error = pthread_key_create(&key, destructor);
    if (error) fatal("cannot make a thread-specific key: %s", strerror(error));
    return key;
}

void thread_arm_exit(pthread_key_t key, void *argument) {
    if (pthread_setspecific(key, argument)) fatal("out of memory while setting up a thread");
}
