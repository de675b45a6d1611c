// What the rest of the runtime needs of blocks. Their layout and calls are in <Block_private.h>.
#pragma once

#include "base/lock.h"

#include <Block_private.h>
#include <objc/objc.h>

// Makes the classes of blocks, below NSObject if that is loaded. Call it once, before user code.
void block_start(void);

// The superclass of the stack, heap and global block classes.
INTERNAL Class block_base_class;

void block_fork(enum fork_phase phase);

// 1 for a block that is not on the heap.
size_t block_reference_count(const void *block);
