// The heap at exit as a graph: its nodes are objects, blocks, __block variables and malloc blocks.
// Any word that points into a node is a reference to it, unless the word is a weak reference.
//
// Building and marking use neither malloc nor locks, since the other threads are stopped.
#pragma once

#include "base/compiler.h"
#include "inspect/always/sites.h"
#include "inspect/preload/preload.h"

#include <objc/objc.h>

struct node {
    uintptr_t start;
    uint64_t size : 64 - SITE_BITS - SHADOW_KIND_BITS, site : SITE_BITS, kind : SHADOW_KIND_BITS;
};

struct associated {
    uintptr_t owner, value;
    bool is_strong;
};

#define NO_NODE UINT32_MAX

struct graph {
    struct node *nodes; // in order of address
    uint32_t count;
    bool *reached;
    struct associated *associations; // in order of owner
    size_t association_count;

    uint32_t *pending; // reached, and not yet scanned
    size_t pending_count;
};

INTERNAL struct graph graph;

// Nonzero in the half-cell of each word that is a weak reference.
INTERNAL struct shadow *weak_words;

static inline uint16_t *weak_mark(uintptr_t location, bool add) {
    uint16_t *cell = (uint16_t *)shadow_cell(weak_words, location, add);
    return cell ? cell + location / sizeof(id) % 2 : NULL;
}

// Lists the nodes that the preloaded shadow holds, and uses its cells for an index from then on.
void graph_build(void);

// The node that the word at `location` refers to.
uint32_t graph_referent(uintptr_t word, uintptr_t location);

// The first association of this owner or of a later one.
const struct associated *graph_associations_from(uintptr_t owner);

// Marks what these words refer to. graph_spread then marks all that can be reached from there.
void graph_reach(const uintptr_t *words, size_t count, uintptr_t address);
void graph_spread(void);

// Nil for a node that is not an object, or not one yet.
Class graph_class(const struct node *node);
