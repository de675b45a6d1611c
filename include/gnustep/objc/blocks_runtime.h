// Copying blocks, and reading their types.
#ifndef OBJC_BLOCKS_RUNTIME_H
#define OBJC_BLOCKS_RUNTIME_H
#pragma GCC system_header

#include <Block_private.h>

/// The same as `_Block_signature`, but NULL for a null block.
BLOCK_EXPORT const char *block_getType_np(const void *block);

#endif
