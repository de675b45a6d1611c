// The references by which one leaked node owns another. Reachability takes every pointer on trust;
// a retain cycle may pass only through those that hold a count.
#pragma once

#include "inspect/graph.h"

#define EDGE_ASSOCIATION UINT32_MAX

struct edge {
    uint32_t to;
    uint32_t word; // which of the owner's words holds it, or EDGE_ASSOCIATION
};

// Node n owns `items[first[n]]` up to `items[first[n + 1]]`. Reached nodes have no edges.
struct edges {
    struct edge *items;
    size_t *first;
};

struct edges edges_find(void);

bool edges_is_block(const struct node *node);

// The ivar of an object that holds this word, or null.
struct objc_ivar *edges_ivar(Class cls, uint32_t word, Class *owner);
