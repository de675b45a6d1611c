// Synthesized accessors. An atomic property is guarded by the lock that its ivar's address picks.
#pragma once

#include "base/stripe.h"

INTERNAL struct stripes property_stripes;

void accessor_fork(enum fork_phase phase);
