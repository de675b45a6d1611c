// @synchronized: a recursive lock for any address.
#pragma once

#include "base/lock.h"

void sync_fork(enum fork_phase phase);
