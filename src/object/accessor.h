// What synthesized property accessors call.
#pragma once

#include "base/lock.h"

void accessor_fork(enum fork_phase phase);
