#include "loader/load.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/probe.h"
#include "base/thread.h"
#include "model/members.h"
#include "model/selector.h"

#include <objc/objc-abi.h>
#include <stdlib.h>

// Not a lock_t: loading may take any length of time.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_uintptr_t holder; // relaxed: only the holder can find itself here
static unsigned depth;

// The threads that are running the queues. They let go of the mutex during each +load.
static unsigned runners;
static thread_local bool is_running;

enum { NAP_NANOSECONDS = 1000000, MOST_NAPS = 2000 };

struct load {
    struct load *next;
    uintptr_t thread; // the one that scheduled it runs it
    Class cls;
    const char *category;
    IMP imp;
};

struct queue {
    struct load *first, **end;
};

static struct queue class_loads = {.end = &class_loads.first};
static struct queue category_loads = {.end = &category_loads.first};

static bool enter(int (*lock)(pthread_mutex_t *)) {
    if (atomic_load_explicit(&holder, memory_order_relaxed) != thread_identity()) {
        if (lock(&mutex)) return false;
        atomic_store_explicit(&holder, thread_identity(), memory_order_relaxed);
    }
    depth++;
    return true;
}

static void lock_mutex(void) { enter(pthread_mutex_lock); }

// The wait for another thread's +load cannot be endless. Our caller may hold the dynamic linker's
// lock, and a +load at launch, which does not, may be waiting for that in dlopen.
void loader_lock(void) {
    lock_mutex();
    for (int naps = 0; depth == 1 && runners && !is_running && naps < MOST_NAPS; naps++) {
        loader_unlock();
        thread_nap(NAP_NANOSECONDS);
        lock_mutex();
    }
}

bool loader_try_lock(void) { return enter(pthread_mutex_trylock); }

void loader_unlock(void) {
    if (--depth) return;
    atomic_store_explicit(&holder, 0, memory_order_relaxed);
    pthread_mutex_unlock(&mutex);
}

void loader_fork(enum fork_phase phase) {
    if (phase == FORK_CHILD) runners = is_running;
    (phase == FORK_PREPARE ? loader_lock : loader_unlock)();
}

// Only the record's own +load counts: not a category's in its place, nor an inherited one.
static void enqueue(struct queue *queue, Class cls, const char *category,
                    const struct span *methods) {
    for (size_t i = 0; i < methods->count; i++) {
        Method method = span_at(methods, i);
        if (selector_key(method->name) != known_keys.load) continue;
        struct load load = {NULL, thread_identity(), cls, category, method_imp(method)};
        *queue->end = memory_copy(&load, sizeof load);
        queue->end = &(*queue->end)->next;
        return;
    }
}

void load_schedule_class(Class cls) {
    struct class_rw *rw = class_realized(cls);
    if (rw->was_loaded) return;
    rw->was_loaded = true;
    if (class_super(cls)) load_schedule_class(class_super(cls));
    struct span *methods = class_realized(class_meta(cls))->compiled_methods;
    if (methods) enqueue(&class_loads, cls, NULL, methods);
}

void load_schedule_category(Class cls, const void *record) {
    load_schedule_class(cls);
    struct category_description category;
    reader_describe_category(record, &category);
    enqueue(&category_loads, cls, category.name, &category.of_class.methods);
}

// The link to this thread's first entry, or null.
static struct load **own_entry(struct queue *queue) {
    struct load **link = &queue->first;
    while (*link && (*link)->thread != thread_identity()) link = &(*link)->next;
    return *link ? link : NULL;
}

static struct queue *next_queue(void) {
    return own_entry(&class_loads)      ? &class_loads
           : own_entry(&category_loads) ? &category_loads
                                        : NULL;
}

static void call_load(struct queue *queue) {
    struct load **link = own_entry(queue), load = **link;
    free(*link);
    if (!(*link = load.next)) queue->end = link;

    const char *name = class_rw(load.cls)->name;
    if (options.print_load_methods && load.category)
        warn("LOAD: +[%s(%s) load]", name, load.category);
    if (options.print_load_methods && !load.category) warn("LOAD: +[%s load]", name);
    PROBE(PROBE_LOAD, load.cls, load.category, 0);
    loader_unlock();
    ((void (*)(Class, SEL))load.imp)(load.cls, selectors.load);
    lock_mutex();
}

void load_run_scheduled(void) {
    if (is_running || !next_queue()) return;
    is_running = true;
    runners++;
    // The pool's deallocs may load more.
    while (next_queue()) {
        void *pool = objc_autoreleasePoolPush();
        for (struct queue *queue; (queue = next_queue());) call_load(queue);
        objc_autoreleasePoolPop(pool);
    }
    runners--;
    is_running = false;
}
