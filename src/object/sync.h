// @synchronized: a recursive lock for any address.
#pragma once

#include "base/lock.h"

void sync_start(void);
void sync_fork(enum fork_phase phase);
void sync_fork_spares(enum fork_phase phase); // a lock of another rank
