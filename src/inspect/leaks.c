// Marks each object in the preloaded shadow with the place that allocated it. At exit, stops the
// other threads, marks what can be reached from the roots, and reports the rest.
#include "inspect/leaks.h"

#include "inspect/always/scratch.h"

#include "inspect/classes.h"
#include "inspect/cycle_report.h"
#include "inspect/edges.h"
#include "inspect/library_setup.h"
#include "inspect/peek.h"
#include "inspect/report.h"
#include "inspect/roots.h"
#include "object/association.h"
#include "object/pool.h"

#include <Block_private.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { HELD_MAX = 1 << 27, TALLY_BITS = 22 };

static char *report_path;

// What the runtime keeps alive by itself: the blocks behind methods, what waits in a pool, and what
// is associated with a class or a constant.
static uintptr_t *held;
static _Atomic size_t held_count;

// The objects of one class, either leaked from one site or, with LIVE for a site, all of them.
struct tally {
    Class cls;
    uint32_t site;
    size_t count, bytes;
};

#define LIVE UINT32_MAX

static struct tally *tallies;
static size_t tally_count;

static void hold(id object, void *unused) {
    (void)unused;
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

static void add_association(const void *key, id value, bool is_strong, void *owner) {
    (void)key;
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

static void count_object(uint32_t *index, Class cls, uint32_t site, size_t bytes) {
    size_t slot = ((uintptr_t)cls * 31 + site) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TALLY_BITS);
    for (; index[slot]; slot = (slot + 1) % (1 << TALLY_BITS))
        if (tallies[index[slot] - 1].cls == cls && tallies[index[slot] - 1].site == site) break;
    if (!index[slot]) {
        if (tally_count == 1 << (TALLY_BITS - 1)) fatal("too many kinds of leak to report");
        tallies[tally_count] = (struct tally){.cls = cls, .site = site};
        index[slot] = (uint32_t)++tally_count;
    }
    tallies[index[slot] - 1].count++;
    tallies[index[slot] - 1].bytes += bytes;
}

static void count_objects(void) {
    uint32_t *index = scratch_array(1 << TALLY_BITS, sizeof *index);
    tallies = scratch_array(1 << (TALLY_BITS - 1), sizeof *tallies);
    for (uint32_t i = 0; i < graph.count; i++) {
        const struct node *node = &graph.nodes[i];
        Class cls = graph_class(node);
        if (!cls) continue;
        // malloc adds a word that nobody asked for.
        size_t bytes = edges_is_block(node) ? Block_size((void *)node->start) : node->size & -16UL;
        count_object(index, cls, LIVE, bytes);
        if (!graph.reached[i]) count_object(index, cls, node->site, bytes);
    }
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
    count_objects();
    roots_resume();
}

static int largest_first(const void *left, const void *right) {
    const struct tally *a = left, *b = right;
    if (a->bytes != b->bytes) return a->bytes > b->bytes ? -1 : 1;
    return strcmp(classes_name(a->cls), classes_name(b->cls));
}

// Returns the number of objects.
static size_t print_heading(FILE *out, const char *title, bool live) {
    size_t count = 0, bytes = 0;
    for (const struct tally *tally = tallies; tally < tallies + tally_count; tally++) {
        if ((tally->site == LIVE) != live) continue;
        count += tally->count;
        bytes += tally->bytes;
    }
    if (count || live)
        fprintf(out, "%s: %zu object%s, %zu bytes\n", title, count, count == 1 ? "" : "s", bytes);
    return count;
}

static enum verdict print_report(FILE *out) {
    qsort(tallies, tally_count, sizeof *tallies, largest_first);
    if (print_heading(out, "Live at exit", true))
        fprintf(out, "  %10s  %12s  class\n", "objects", "bytes");
    for (const struct tally *tally = tallies; tally < tallies + tally_count; tally++)
        if (tally->site == LIVE)
            fprintf(out, "  %10zu  %12zu  %s\n", tally->count, tally->bytes,
                    classes_name(tally->cls));
    fputc('\n', out);
    if (!print_heading(out, "Leaked (no longer reachable)", false)) {
        fputs("No leaks.\n", out);
        return VERDICT_CLEAN;
    }
    for (const struct tally *tally = tallies; tally < tallies + tally_count; tally++) {
        if (tally->site == LIVE) continue;
        fprintf(out, "  %zu × %s, %zu bytes, ", tally->count, classes_name(tally->cls),
                tally->bytes);
        sites_print(out, tally->site, "allocated at ", "      called from ");
    }
    cycle_report_print(out);
    return VERDICT_LEAKS;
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
    report_end(out, reason ? VERDICT_ERROR : print_report(out));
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
