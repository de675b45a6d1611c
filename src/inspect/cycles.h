// Finds the retain cycles among the leaked nodes.
#pragma once

#include "inspect/edges.h"

// A cycle's nodes in order, each with the edge by which it owns the next.
struct hop {
    uint32_t node, word;
};

// Visits a shortest cycle through each edge that is on one and is not on one visited already.
// Returns false if, in a dense tangle, it ran out of time and left some out; never a whole tangle.
bool cycles_visit(void (*visit)(const struct hop *hops, size_t count));
