// The trace as a Mermaid flowchart: a node for each function and decision, and an edge, with its
// count, wherever one followed another.
#include "trace.h"

#include "support.h"

#include <ctype.h>
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

// Mermaid refuses to draw more than 500 edges or 50,000 characters.
enum { EDGES_DRAWN_MAX = 400, LABEL_DRAWN_MAX = 120 };

enum shape { START, BOX, DIAMOND };

struct node {
    const char *label;
    const char *after; // for a decision, the step before: each send has its own cache to ask
    enum shape shape;
    size_t number; // 0 until it is drawn
};

struct edge {
    struct node *from, *to;
    const char *answer;
    uint64_t count;
    size_t order;
};

struct chart {
    struct node *nodes;
    struct edge *edges;
    size_t node_count, edge_count, drawn_count;
    void *node_tree, *edge_tree;
};

static int compare_nodes(const void *left, const void *right) {
    const struct node *a = left, *b = right;
    if (a->shape != b->shape) return (int)a->shape - (int)b->shape;
    int order = strcmp(a->label, b->label);
    return order ? order : strcmp(a->after, b->after);
}

static int compare_edges(const void *left, const void *right) {
    const struct edge *a = left, *b = right;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    if (a->to != b->to) return a->to < b->to ? -1 : 1;
    return strcmp(a->answer, b->answer);
}

static void *intern(void *candidate, void **tree, int (*compare)(const void *, const void *)) {
    void **found = tsearch(candidate, tree, compare);
    if (!found) fail("out of memory");
    return *found;
}

static struct node *node_for(struct chart *chart, const char *label, enum shape shape,
                             const char *after) {
    struct node *fresh = &chart->nodes[chart->node_count];
    *fresh = (struct node){label, shape == DIAMOND ? after : "", shape, 0};
    struct node *node = intern(fresh, &chart->node_tree, compare_nodes);
    chart->node_count += node == fresh;
    return node;
}

static void add_edge(struct chart *chart, struct edge wanted) {
    struct edge *fresh = &chart->edges[chart->edge_count];
    *fresh = wanted;
    fresh->order = chart->edge_count;
    struct edge *edge = intern(fresh, &chart->edge_tree, compare_edges);
    if (edge == fresh)
        chart->edge_count++;
    else
        edge->count += wanted.count;
}

static void add_operation(struct chart *chart, const struct operation *operation) {
    const char *start = *operation->class_name ? operation->class_name : "program";
    struct edge edge = {node_for(chart, start, START, ""), .answer = "", .count = operation->count};
    for (size_t i = 0; i < operation->step_count; i++) {
        const struct step *step = &operation->steps[i];
        if (step->nested) continue;
        edge.to = node_for(chart, step->label, step->kind == TRACE_DECISION ? DIAMOND : BOX,
                           edge.from->label);
        add_edge(chart, edge);
        edge.from = edge.to;
        edge.answer = step->answer;
    }
    if (!*edge.answer) return;
    edge.to = node_for(chart, "done", START, "");
    add_edge(chart, edge);
}

// Labels pass through Mermaid's grammar, then Markdown, then HTML. Whatever could mean something to
// any of them is written as a character code.
static bool stands_for_itself(const char *text, const char *at) {
    unsigned char c = (unsigned char)*at;
    if (c == '_') return isalnum((unsigned char)at[1]);
    if (c == '(') return at == text || at[-1] != ']';
    if (c == ':') return !at[1] || (at[1] != '/' && !after_prefix(at, ":fa-") && at[-1] != ']');
    if (c == '+' || c == '-' || c == '.') return at[1] != ' ' && at[1] != *at;
    return isalnum(c) || c >= 0x80 || strchr(" ,?[])", c);
}

static void put_label(FILE *out, const char *text) {
    const char *at = text;
    for (; *at && (at - text < LABEL_DRAWN_MAX || (*at & 0xc0) == 0x80); at++) {
        if ((at > text || *at != ':') && stands_for_itself(text, at))
            fputc(*at, out);
        else
            fprintf(out, "#%d;", *at);
    }
    if (*at) fputs("…", out);
}

static void put_node(struct chart *chart, struct node *node, FILE *out) {
    static const char *const brackets[][2] = {
        [START] = {"([\"", "\"])"}, [BOX] = {"[\"", "\"]"}, [DIAMOND] = {"{\"", "\"}"}};
    if (node->number) return;
    node->number = ++chart->drawn_count;
    fprintf(out, "    n%zu%s", node->number, brackets[node->shape][0]);
    put_label(out, *node->label ? node->label : "?");
    fprintf(out, "%s\n", brackets[node->shape][1]);
}

static int in_order_met(const void *left, const void *right) {
    const struct edge *a = left, *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

static int busiest_first(const void *left, const void *right) {
    const struct edge *a = left, *b = right;
    return a->count == b->count ? in_order_met(a, b) : a->count > b->count ? -1 : 1;
}

static void put_chart(struct chart *chart, FILE *out) {
    size_t drawn = chart->edge_count < EDGES_DRAWN_MAX ? chart->edge_count : EDGES_DRAWN_MAX;
    qsort(chart->edges, chart->edge_count, sizeof *chart->edges, busiest_first);
    qsort(chart->edges, drawn, sizeof *chart->edges, in_order_met);
    fputs("flowchart TD\n", out);
    for (const struct edge *edge = chart->edges; edge < chart->edges + drawn; edge++) {
        put_node(chart, edge->from, out);
        put_node(chart, edge->to, out);
        fprintf(out, "    n%zu -->|\"", edge->from->number);
        put_label(out, edge->answer);
        fprintf(out, "%s×%" PRIu64 "\"| n%zu\n", *edge->answer ? " " : "", edge->count,
                edge->to->number);
    }
    if (!drawn) fputs("    note[\"Nothing that was asked for happened\"]\n", out);
    if (drawn < chart->edge_count)
        fprintf(out, "    note[\"%zu rarer edges are left out\"]\n", chart->edge_count - drawn);
}

static void keep(void *entry) { (void)entry; }

void trace_write_mermaid(const struct trace *trace, FILE *out) {
    size_t most = 1;
    for (size_t i = 0; i < trace->count; i++) most += trace->ordered[i]->step_count + 2;
    struct chart chart = {.nodes = trace_allocate(most, sizeof(struct node)),
                          .edges = trace_allocate(most, sizeof(struct edge))};
    for (size_t i = 0; i < trace->count; i++) add_operation(&chart, trace->ordered[i]);
    tdestroy(chart.node_tree, keep);
    tdestroy(chart.edge_tree, keep);
    put_chart(&chart, out);
    free(chart.nodes);
    free(chart.edges);
}
