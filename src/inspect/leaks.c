// Marks each object in the preloaded shadow with the place that allocated it. At exit, stops the
// other threads, marks what can be reached from the roots, and reports the rest.
#include "inspect/leaks.h"

#include "inspect/always/scratch.h"
#include "inspect/graph.h"
#include "inspect/leak_report.h"
#include "inspect/library_setup.h"
#include "inspect/peek.h"
#include "inspect/report.h"
#include "inspect/roots.h"
#include "object/association.h"
#include "object/pool.h"

#include <sched.h>

enum { HELD_MAX = 1 << 27 };

static char *report_path;

// What the runtime keeps alive by itself: the blocks behind methods, what waits in a pool, and what
// is associated with a class or a constant.
static uintptr_t *held;
static _Atomic size_t held_count;

static void hold(id object, void *) {
    size_t index = held_count++;
    if (index < HELD_MAX) held[index] = (uintptr_t)object;
}

static bool is_on_heap(const void *object) {
    const uint32_t *cell = shadow_cell(&objcore_preload.shadow, (uintptr_t)object, false);
    return has_isa(object) && cell && (*cell & SHADOW_KIND_MASK) == SHADOW_OBJECT;
}

void leaks_observe(enum probe_event event, const void *subject, uintptr_t a,
                   struct stack_frame here) {
    struct shadow *shadow = &objcore_preload.shadow;
    uint16_t *mark;
    uint32_t site;
    switch (event) {
    case PROBE_MEMORY:
    case PROBE_BLOCK:
        site = library_setup_is_running(here) ? SITE_RESERVED : sites_number(here);
        shadow_set(shadow, subject, site << SHADOW_KIND_BITS | SHADOW_OBJECT);
        break;
    case PROBE_BYREF: shadow_set(shadow, subject, SHADOW_BYREF); break;
    case PROBE_FREE: shadow_set(shadow, subject, SHADOW_NOTHING); break;
    case PROBE_BLOCK_IMP: hold((id)subject, NULL); break;
    case PROBE_ASSOCIATE:
        if (!is_on_heap(subject)) hold((id)a, NULL);
        break;
    case PROBE_WEAK_REGISTER:
    case PROBE_WEAK_FORGET:
    case PROBE_WEAK_ZERO:
        mark = weak_mark(a, event == PROBE_WEAK_REGISTER);
        if (mark) *mark = event == PROBE_WEAK_REGISTER;
        break;
    default: break;
    }
}

static void add_association(const void *, id value, bool is_strong, void *owner) {
    if (graph.association_count == HELD_MAX) fatal("too many associations to look for leaks");
    graph.associations[graph.association_count++] =
        (struct associated){(uintptr_t)owner, (uintptr_t)value, is_strong};
}

static void list_associations(void) {
    graph.associations = scratch_array(HELD_MAX, sizeof *graph.associations);
    for (const struct node *node = graph.nodes; node < graph.nodes + graph.count; node++)
        if (graph_class(node))
            association_each((id)node->start, add_association, (void *)node->start);
}

static void hold_pooled(void) { pool_each(hold, NULL); }

// No thread may be stopped while it holds a lock that reading the associations needs.
static void stop_other_threads(void) {
    roots_prepare(hold_pooled);
    association_fork(FORK_PREPARE);
    state_fork(FORK_PREPARE);
    objcore_preload.reallocs_wait = true;
    while (objcore_preload.reallocs_running) sched_yield();
    roots_stop();
    objcore_preload.reallocs_wait = false;
    state_fork(FORK_PARENT);
    association_fork(FORK_PARENT);
}

static void search(void) {
    stop_other_threads();
    graph_build();
    list_associations();
    roots_visit(graph_reach);
    graph_reach(held, held_count < HELD_MAX ? held_count : HELD_MAX, 0);
    for (const struct node *node = graph.nodes; node < graph.nodes + graph.count; node++)
        if (node->site == SITE_RESERVED) graph_reach(&node->start, 1, 0);
    graph_spread();
    leak_report_count();
    roots_resume();
}

static const char *obstacle(void) {
    uintptr_t copy;
    if (!objcore_preload.sees_malloc)
        return "the program has a malloc of its own, as under a sanitizer";
    if (objcore_preload.shadow.incomplete || weak_words->incomplete) return "memory ran out";
    if (!peek(&copy, (uintptr_t)&report_path, sizeof copy))
        return "process_vm_readv is not allowed here";
    return NULL;
}

void leaks_at_exit(void) {
    const char *reason = obstacle();
    if (!reason) search();
    FILE *out = report_begin(report_path);
    if (reason) fprintf(out, "cannot look for leaks: %s", reason);
    report_end(out, reason ? VERDICT_ERROR : leak_report_print(out));
}

bool leaks_start(void) {
    extern const char __ehdr_start[] __attribute__((visibility("hidden"))); // NOLINT
    extern const char _etext[] __attribute__((visibility("hidden")));       // NOLINT
    report_path = report_take_setting(LEAKS_FILE_VARIABLE);
    if (!report_path || !&objcore_preload) return false;
    fclose(report_begin(report_path));
    sites_start();
    weak_words = scratch_array(1, sizeof *weak_words);
    held = scratch_array(HELD_MAX, sizeof *held);
    objcore_preload.runtime_start = (uintptr_t)__ehdr_start;
    objcore_preload.runtime_size = (uintptr_t)_etext - (uintptr_t)__ehdr_start;
    return true;
}
