// Its constructor runs before the runtime's, and leaves a thread stalled inside dlopen.
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>

_Atomic int relocating, may_continue;
static pthread_t thread;

static void *load(void *path) { return dlopen(path, RTLD_NOW); }

__attribute__((constructor)) static void start_loading(void) {
    pthread_create(&thread, NULL, load, "./stalled.so");
    while (!relocating) sched_yield();
}

void finish_loading(void) {
    may_continue = 1;
    pthread_join(thread, NULL);
}
