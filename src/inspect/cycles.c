// Every cycle lies within one strongly connected component, so those are found first (Tarjan's
// algorithm, without recursion), and the searches for paths never leave them.
#include "inspect/cycles.h"

#include "inspect/always/scratch.h"

// The searches may follow this many edges, and a few for each edge that there is.
enum { BUDGET = 1 << 24, BUDGET_PER_EDGE = 4 };

static struct edges edges;
static uint32_t *component; // 0 until known

struct visit {
    uint32_t node, lowest; // the earliest visit that it leads back to
    size_t next_edge;
};

struct tarjan {
    uint32_t *order, *unassigned;
    struct visit *path;
    uint32_t visits, unassigned_count, depth;
};

static void enter(struct tarjan *state, uint32_t node) {
    state->order[node] = ++state->visits;
    state->unassigned[state->unassigned_count++] = node;
    state->path[state->depth++] = (struct visit){node, state->visits, edges.first[node]};
}

static void leave(struct tarjan *state) {
    const struct visit *done = &state->path[--state->depth];
    if (done->lowest == state->order[done->node]) {
        while (!component[done->node])
            component[state->unassigned[--state->unassigned_count]] = done->lowest;
    } else if (done->lowest < done[-1].lowest) {
        state->path[state->depth - 1].lowest = done->lowest;
    }
}

static void find_components(void) {
    component = scratch_array(graph.count, sizeof *component);
    struct tarjan state = {.order = scratch_array(graph.count, sizeof(uint32_t)),
                           .unassigned = scratch_array(graph.count, sizeof(uint32_t)),
                           .path = scratch_array(graph.count, sizeof(struct visit))};
    for (uint32_t start = 0; start < graph.count; start++) {
        if (!state.order[start] && edges.first[start] < edges.first[start + 1])
            enter(&state, start);
        while (state.depth) {
            struct visit *top = &state.path[state.depth - 1];
            if (top->next_edge == edges.first[top->node + 1]) {
                leave(&state);
                continue;
            }
            uint32_t to = edges.items[top->next_edge++].to;
            if (!state.order[to])
                enter(&state, to);
            else if (!component[to] && state.order[to] < top->lowest)
                top->lowest = state.order[to];
        }
    }
}

// A breadth-first search. Its queue is also its tree: each entry names the one that found it.
struct arrival {
    uint32_t node, from;
    size_t edge;
};

struct search {
    struct arrival *queue;
    uint32_t *seen, round;
    struct hop *hops;
    bool *covered; // by edge
    size_t work;
};

static uint32_t find_way_back(struct search *search, uint32_t home, size_t first_edge) {
    uint32_t count = 1;
    search->queue[0] = (struct arrival){edges.items[first_edge].to, 0, first_edge};
    search->seen[search->queue[0].node] = ++search->round;
    for (uint32_t at = 0; search->queue[count - 1].node != home; at++) {
        uint32_t node = search->queue[at].node;
        for (size_t edge = edges.first[node]; edge < edges.first[node + 1]; edge++) {
            uint32_t to = edges.items[edge].to;
            search->work++;
            if (component[to] != component[home] || search->seen[to] == search->round) continue;
            search->seen[to] = search->round;
            search->queue[count++] = (struct arrival){to, at, edge};
            if (to == home) break;
        }
    }
    return count - 1;
}

// Leaves the cycle in `hops`, and returns its length.
static size_t trace_cycle(struct search *search, uint32_t home, size_t first_edge) {
    uint32_t last = find_way_back(search, home, first_edge);
    size_t length = 1;
    for (uint32_t at = last; at; at = search->queue[at].from) length++;
    for (size_t at = last, i = length; i--; at = search->queue[at].from) {
        const struct arrival *arrival = &search->queue[at];
        search->covered[arrival->edge] = true;
        search->hops[i] = (struct hop){at ? search->queue[arrival->from].node : home,
                                       edges.items[arrival->edge].word};
    }
    return length;
}

bool cycles_visit(void (*visit)(const struct hop *hops, size_t count)) {
    edges = edges_find();
    size_t edge_count = edges.first[graph.count];
    find_components();
    struct search search = {.queue = scratch_array(graph.count, sizeof(struct arrival)),
                            .seen = scratch_array(graph.count, sizeof(uint32_t)),
                            .hops = scratch_array(graph.count, sizeof(struct hop)),
                            .covered = scratch_array(edge_count, sizeof(bool))};
    bool *shown = scratch_array(graph.count + 1UL, sizeof *shown), complete = true;
    for (uint32_t node = 0; node < graph.count; node++) {
        for (size_t edge = edges.first[node]; edge < edges.first[node + 1]; edge++) {
            uint32_t to = edges.items[edge].to;
            if (search.covered[edge] || component[to] != component[node]) continue;
            // Every retain cycle has an edge into an object, and malloc blocks alone make none.
            if (graph.nodes[to].kind != SHADOW_OBJECT) continue;
            if (shown[component[node]] && search.work > BUDGET + BUDGET_PER_EDGE * edge_count) {
                complete = false;
                continue;
            }
            shown[component[node]] = true;
            visit(search.hops, trace_cycle(&search, node, edge));
        }
    }
    return complete;
}
