#include "inspect/leak_report.h"

#include "inspect/always/scratch.h"
#include "inspect/classes.h"
#include "inspect/cycle_report.h"
#include "inspect/edges.h"

#include <Block_private.h>
#include <stdlib.h>
#include <string.h>

enum { TALLY_BITS = 22 };

// The objects of one class, either leaked from one site or, with LIVE for a site, all of them.
struct tally {
    Class cls;
    uint32_t site;
    size_t count, bytes;
    char *origin; // the site in words, once the other threads run again
};

#define LIVE UINT32_MAX

static struct tally *tallies;
static size_t tally_count;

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

void leak_report_count(void) {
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

static char *describe_site(uint32_t site) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (out && site != LIVE) sites_print(out, site, "allocated at ", "      called from ");
    if (!out || fclose(out) != 0) fatal("no memory left to report leaks");
    return text;
}

static int by_class_and_origin(const void *left, const void *right) {
    const struct tally *a = left, *b = right;
    int order = strcmp(classes_name(a->cls), classes_name(b->cls));
    return order ? order : strverscmp(a->origin, b->origin);
}

static int largest_first(const void *left, const void *right) {
    const struct tally *a = left, *b = right;
    if (a->bytes != b->bytes) return a->bytes > b->bytes ? -1 : 1;
    return by_class_and_origin(a, b);
}

// One line of source may be many sites, as when the compiler unrolls its loop.
static void merge_by_origin(void) {
    for (size_t i = 0; i < tally_count; i++) tallies[i].origin = describe_site(tallies[i].site);
    qsort(tallies, tally_count, sizeof *tallies, by_class_and_origin);
    size_t kept = 0;
    for (const struct tally *tally = tallies; tally < tallies + tally_count; tally++) {
        if (kept && by_class_and_origin(tally, &tallies[kept - 1]) == 0) {
            tallies[kept - 1].count += tally->count;
            tallies[kept - 1].bytes += tally->bytes;
        } else {
            tallies[kept++] = *tally;
        }
    }
    tally_count = kept;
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

enum verdict leak_report_print(FILE *out) {
    merge_by_origin();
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
    for (const struct tally *tally = tallies; tally < tallies + tally_count; tally++)
        if (tally->site != LIVE)
            fprintf(out, "  %zu × %s, %zu bytes, %s", tally->count, classes_name(tally->cls),
                    tally->bytes, tally->origin);
    cycle_report_print(out);
    return VERDICT_LEAKS;
}
