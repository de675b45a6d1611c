// The layout of blocks, as clang's block ABI gives it, and calls that look inside one.
#ifndef _BLOCK_PRIVATE_H_
#define _BLOCK_PRIVATE_H_
#pragma GCC system_header

#include <Block.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The flags of a block.
enum {
    BLOCK_DEALLOCATING = 0x0001,
    BLOCK_REFCOUNT_MASK = 0xfffe,
    BLOCK_IS_NOESCAPE = 1 << 23,
    BLOCK_NEEDS_FREE = 1 << 24,
    BLOCK_HAS_COPY_DISPOSE = 1 << 25,
    BLOCK_HAS_CTOR = 1 << 26,
    BLOCK_IS_GLOBAL = 1 << 28,
    BLOCK_USE_STRET = 1 << 29,
    BLOCK_HAS_SIGNATURE = 1 << 30,
    BLOCK_HAS_EXTENDED_LAYOUT = INT32_MIN,
};

/// A descriptor is the first of these, the second if the block has `BLOCK_HAS_COPY_DISPOSE`, and
/// the third if it has `BLOCK_HAS_SIGNATURE`.
struct Block_descriptor_1 {
    uintptr_t reserved;
    uintptr_t size;
};

struct Block_descriptor_2 {
    void (*copy)(void *destination, const void *source);
    void (*dispose)(const void *block);
};

struct Block_descriptor_3 {
    const char *signature;
    const char *layout;
};

/// How every block starts. What it captured follows.
struct Block_layout {
    void *isa;
    int32_t flags;
    int32_t reserved;
    void (*invoke)(void *block, ...);
    struct Block_descriptor_1 *descriptor;
};

/// The flags of a `__block` variable, whose count is in `BLOCK_REFCOUNT_MASK` too.
enum { BLOCK_BYREF_NEEDS_FREE = 1 << 24, BLOCK_BYREF_HAS_COPY_DISPOSE = 1 << 25 };

/// How a `__block` variable's record starts.
struct Block_byref {
    void *isa;
    struct Block_byref *forwarding;
    int32_t flags;
    uint32_t size; ///< of the record on the stack; meaningless in its heap copy
};

/// What follows that, given `BLOCK_BYREF_HAS_COPY_DISPOSE`.
struct Block_byref_2 {
    void (*byref_keep)(struct Block_byref *destination, struct Block_byref *source);
    void (*byref_destroy)(struct Block_byref *variable);
};

/// What `_Block_object_assign` and `_Block_object_dispose` are told about a field.
enum {
    BLOCK_FIELD_IS_OBJECT = 3,
    BLOCK_FIELD_IS_BLOCK = 7,
    BLOCK_FIELD_IS_BYREF = 8,
    BLOCK_FIELD_IS_WEAK = 16,
    BLOCK_BYREF_CALLER = 128,
};

/// The class of blocks that have been copied.
BLOCK_EXPORT void *_NSConcreteMallocBlock[32];

/// The block's size in bytes, with what it captured.
BLOCK_EXPORT size_t Block_size(void *block);
/// The block's type encoding, or NULL. Its first argument is the block itself.
BLOCK_EXPORT const char *_Block_signature(void *block);
BLOCK_EXPORT bool _Block_has_signature(void *block);
/// Whether the block returns a structure through a hidden first argument.
BLOCK_EXPORT bool _Block_use_stret(void *block);
/// Retains a block, unless its last reference has gone.
BLOCK_EXPORT bool _Block_tryRetain(const void *block);
BLOCK_EXPORT bool _Block_isDeallocating(const void *block);

/// The calls of <Block.h>, under names that no other blocks runtime defines. Each program defines
/// the usual names as jumps to these, so that they prevail whatever the order of its libraries.
BLOCK_EXPORT void *_objc_block_copy(const void *block);
BLOCK_EXPORT void _objc_block_release(const void *block);
BLOCK_EXPORT void _objc_block_object_assign(void *destination, const void *object, int flags);
BLOCK_EXPORT void _objc_block_object_dispose(const void *object, int flags);

#endif
