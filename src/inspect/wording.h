// What a trace says of each decision and fact. The arguments are those of base/probe.h.
#pragma once

#include "base/probe.h"
#include "inspect/recorder.h"

struct words wording_of(enum probe_event event, const void *subject, uintptr_t a, uintptr_t b);
