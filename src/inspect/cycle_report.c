// A cycle is printed as a path of objects, such as Parent._children → __NSArrayM[2] → Child._parent
// → Parent. Malloc blocks and __block variables are part of the link that passes through them.
#include "inspect/cycle_report.h"

#include "base/address_map.h"
#include "base/memory.h"
#include "inspect/always/symbols.h"
#include "inspect/classes.h"
#include "inspect/cycles.h"

#include <Block_private.h>
#include <stdlib.h>
#include <string.h>

enum { LINK_MAX = 1024, LINKS_SHOWN = 24 };

struct kind {
    size_t count, length, order;
    struct hop *hops; // of the first found, starting at an object
};

static struct address_map *kind_numbers; // by signature
static struct kind *kinds;
static size_t kind_count, cycle_count;

static const struct node *node_of(const struct hop *hop) { return &graph.nodes[hop->node]; }

// The same whichever node the cycle starts from, and wherever in a collection each element is.
static uintptr_t signature(const struct hop *hops, size_t length) {
    uintptr_t sum = 0, previous = 0;
    for (size_t i = 0; i < 2 * length; i++) {
        const struct hop *hop = &hops[i < length ? i : i - length];
        const struct node *node = node_of(hop);
        Class cls = graph_class(node);
        if (!cls) continue;
        bool in_ivar =
            hop->word == EDGE_ASSOCIATION || hop->word * sizeof(id) < class_rw(cls)->instance_size;
        uintptr_t link = edges_is_block(node)
                             ? (uintptr_t)((struct Block_layout *)node->start)->invoke
                             : (uintptr_t)cls;
        link = link * 1000003 + (in_ivar ? hop->word : 0);
        uintptr_t pair = (previous * 31 + link) * UINT64_C(0x9e3779b97f4a7c15);
        if (i >= length) sum += pair ^ pair >> 32;
        previous = link;
    }
    return sum >> 16 | 1;
}

// A path starts at the first object by name, preferring the program's own classes.
static size_t best_start(const struct hop *hops, size_t length) {
    size_t best = 0;
    for (size_t i = 1; i < length; i++) {
        Class cls = graph_class(node_of(&hops[i])), rival = graph_class(node_of(&hops[best]));
        if (!cls || cls == rival) continue;
        if (!rival || classes_is_users(cls) > classes_is_users(rival) ||
            (classes_is_users(cls) == classes_is_users(rival) &&
             strcmp(classes_name(cls), classes_name(rival)) < 0))
            best = i;
    }
    return best;
}

static void add_cycle(const struct hop *hops, size_t length) {
    const void *key = (const void *)signature(hops, length);
    size_t number = address_map_get(kind_numbers, key);
    cycle_count++;
    if (number) {
        kinds[number - 1].count++;
        return;
    }
    if (!(kind_count & (kind_count + 1)))
        kinds = memory_resize(kinds, 2 * (kind_count + 1) * sizeof *kinds);
    struct hop *copy = memory_zeroed(length * sizeof *copy);
    for (size_t i = 0, start = best_start(hops, length); i < length; i++)
        copy[i] = hops[(start + i) % length];
    kinds[kind_count] = (struct kind){1, length, kind_count, copy};
    address_map_set(&kind_numbers, key, ++kind_count);
}

// An array's elements start where one of its ivars points, in a malloc block or in its own extra
// bytes, or else straight after its ivars.
static bool array_index(const struct hop *hop, size_t through, size_t *index) {
    const struct node *array = node_of(hop), *storage = node_of(hop + through);
    uintptr_t slot = storage->start + hop[through].word * sizeof(id);
    uintptr_t ivars_end = array->start + class_getInstanceSize(graph_class(array)),
              first = ivars_end;
    for (const uintptr_t *word = (void *)array->start; (uintptr_t)word < ivars_end; word++)
        if (*word >= storage->start && *word <= slot) first = *word;
    *index = (slot - first) / sizeof(id);
    return through <= 1 && first >= storage->start && first <= slot;
}

// `through` is how many nodes that are no objects follow this one.
static void describe_link(const struct hop *hop, size_t through, char *text) {
    const struct node *node = node_of(hop);
    Class cls = graph_class(node), owner = Nil;
    const char *name = classes_name(cls);
    Ivar ivar = edges_ivar(cls, hop->word, &owner);
    bool is_librarys = !ivar || !classes_is_users(owner);
    size_t index;
    if (hop->word == EDGE_ASSOCIATION) {
        snprintf(text, LINK_MAX, "%s (associated object)", name);
    } else if (edges_is_block(node)) {
        char place[LINK_MAX / 2];
        uintptr_t code = (uintptr_t)((const struct Block_layout *)node->start)->invoke;
        symbols_describe_call(symbols_locate(code + 1), place, sizeof place);
        snprintf(text, LINK_MAX, "block at %.*s (%s)", (int)strcspn(place, " "), place,
                 through && node_of(hop + 1)->kind == SHADOW_BYREF ? "captured __block variable"
                                                                   : "capture");
    } else if (is_librarys && classes_is_kind_of(cls, "NSArray") &&
               array_index(hop, through, &index)) {
        snprintf(text, LINK_MAX, "%s[%zu]", name, index);
    } else if (is_librarys && classes_is_kind_of(cls, "NSDictionary")) {
        snprintf(text, LINK_MAX, "%s (entry)", name);
    } else if (is_librarys && classes_is_collection(cls)) {
        snprintf(text, LINK_MAX, "%s (element)", name);
    } else if (!ivar) {
        snprintf(text, LINK_MAX, "%s (extra bytes, if retained)", name);
    } else {
        bool is_guess =
            !through && classes_ownership(owner, ivar, hop->word * sizeof(id)) != OWNERSHIP_STRONG;
        snprintf(text, LINK_MAX, "%s.%s%s", name, ivar->name,
                 through    ? " (through malloc memory)"
                 : is_guess ? " (if retained)"
                            : "");
    }
}

// A long run of one link, as round a ring, is written once with its length.
static void print_path(FILE *out, const struct kind *kind) {
    char link[LINK_MAX], previous[LINK_MAX] = "";
    size_t shown = 0, run = 0;
    for (size_t i = 0, through = 0; shown < LINKS_SHOWN; i += 1 + through) {
        for (through = 0; i + through + 1 < kind->length; through++)
            if (graph_class(node_of(&kind->hops[i + through + 1]))) break;
        link[0] = '\0';
        if (i < kind->length) describe_link(&kind->hops[i], through, link);
        if (strcmp(link, previous) != 0) {
            if (run > 3) fprintf(out, "%s (%zu times) → ", previous, run);
            for (size_t j = 0; run <= 3 && j < run; j++) fprintf(out, "%s → ", previous);
            shown += run > 0;
            run = 0;
            memcpy(previous, link, strlen(link) + 1);
        }
        if (i >= kind->length) break;
        run++;
    }
    const struct node *first = node_of(kind->hops);
    fprintf(out, "%s%s\n", *previous ? "… → " : "",
            edges_is_block(first) ? "that block" : classes_name(graph_class(first)));
}

static int commonest_first(const void *left, const void *right) {
    const struct kind *a = left, *b = right;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void cycle_report_print(FILE *out) {
    bool complete = cycles_visit(add_cycle);
    if (!cycle_count) return;
    qsort(kinds, kind_count, sizeof *kinds, commonest_first);
    fprintf(out, "\nRetain cycles: %zu%s\n", cycle_count,
            complete ? "" : ", and more through the same objects");
    for (const struct kind *kind = kinds; kind < kinds + kind_count; kind++) {
        fprintf(out, "  %zu × ", kind->count);
        print_path(out, kind);
    }
}
