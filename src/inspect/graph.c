#include "inspect/graph.h"

#include "heap/heap.h"
#include "inspect/always/scratch.h"
#include "inspect/roots.h"
#include "model/class.h"

#include <malloc.h>

enum { NODES_MAX = 1 << (32 - SHADOW_KIND_BITS), GRANULE = 1 << SHADOW_GRANULE_BITS };

struct graph graph;
struct shadow *weak_words;

static void add_node(uintptr_t start, uint32_t *cell) {
    size_t size = range_contains((void *)start) ? heap_slot_size((void *)start)
                                                : malloc_usable_size((void *)start);
    uint32_t kind = *cell & SHADOW_KIND_MASK;
    graph.nodes[graph.count] = (struct node){start, size, *cell >> SHADOW_KIND_BITS, kind};
    *cell = graph.count++ << SHADOW_KIND_BITS | kind;
}

void graph_build(void) {
    struct shadow *shadow = &objcore_preload.shadow;
    size_t room = 0;
    for (size_t i = 0; i < SHADOW_LEAVES; i++) room += shadow->leaves[i] ? SHADOW_LEAF_CELLS : 0;
    if (room > NODES_MAX) room = NODES_MAX;
    graph.nodes = scratch_array(room, sizeof *graph.nodes);
    for (uintptr_t i = 0; i < SHADOW_LEAVES; i++) {
        uint32_t *leaf = shadow->leaves[i];
        for (uintptr_t j = 0; leaf && j < SHADOW_LEAF_CELLS; j++) {
            if (!leaf[j]) continue;
            if (graph.count == room) fatal("the heap has too many blocks to look for leaks");
            add_node(i << SHADOW_LEAF_BITS | j << SHADOW_GRANULE_BITS, &leaf[j]);
        }
    }
    graph.reached = scratch_array(graph.count, sizeof *graph.reached);
    graph.pending = scratch_array(graph.count, sizeof *graph.pending);
}

static uint32_t node_holding(uintptr_t address, uintptr_t location) {
    if (!graph.count || address < graph.nodes[0].start || address >> SHADOW_ADDRESS_BITS)
        return NO_NODE;
    const uint32_t *cell = shadow_cell(&objcore_preload.shadow, address, false);
    uint32_t low = cell ? *cell >> SHADOW_KIND_BITS : 0;
    if (low < graph.count && address - graph.nodes[low].start < GRANULE) return low;
    low = 0;
    for (uint32_t high = graph.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(graph.nodes[middle].start <= address ? &low : &high) = middle;
    }
    // malloc's own lists point at the next block's header, which overlaps this one's last word.
    size_t size =
        graph.nodes[low].size & (roots_is_in_libc(location) ? -(size_t)GRANULE : SIZE_MAX);
    return address - graph.nodes[low].start < size ? low : NO_NODE;
}

uint32_t graph_referent(uintptr_t word, uintptr_t location) {
    uint32_t node = node_holding(word, location);
    const uint16_t *weak = node == NO_NODE ? NULL : weak_mark(location, false);
    return weak && *weak ? NO_NODE : node;
}

const struct associated *graph_associations_from(uintptr_t owner) {
    size_t low = 0;
    for (size_t high = graph.association_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (graph.associations[middle].owner < owner)
            low = middle + 1;
        else
            high = middle;
    }
    return graph.associations + low;
}

void graph_reach(const uintptr_t *words, size_t count, uintptr_t address) {
    for (size_t i = 0; i < count; i++) {
        uint32_t node = graph_referent(words[i], address + i * sizeof *words);
        if (node == NO_NODE || graph.reached[node]) continue;
        graph.reached[node] = true;
        graph.pending[graph.pending_count++] = node;
    }
}

void graph_spread(void) {
    const struct associated *end = graph.associations + graph.association_count;
    while (graph.pending_count) {
        const struct node *node = &graph.nodes[graph.pending[--graph.pending_count]];
        graph_reach((const uintptr_t *)node->start, node->size / sizeof(uintptr_t), node->start);
        for (const struct associated *each = graph_associations_from(node->start);
             each < end && each->owner == node->start; each++)
            graph_reach(&each->value, 1, 0);
    }
}

Class graph_class(const struct node *node) {
    return node->kind == SHADOW_OBJECT ? isa_class_of((id)node->start) : Nil;
}
