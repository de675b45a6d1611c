// Copying blocks and __block variables to the heap, and counting references to them there.
//
// Memory comes from malloc and the count sits where other blocks runtimes keep it, so a library
// with a private copy of one can share our blocks. They stop counting at 32,767 and leak; we carry
// on in the 32 bits that follow the flags. No locks: both halves change in one compare-and-swap.
#include "base/memory.h"
#include "base/probe.h"
#include "block/block.h"
#include "model/isa.h"
#include "object/stack.h"

#include <objc/objc-abi.h>
#include <stdatomic.h>
#include <sys/single_threaded.h>

typedef _Atomic uint64_t __attribute__((may_alias)) count_word;

enum { ONE_REFERENCE = 2, INLINE_LIMIT = BLOCK_REFCOUNT_MASK / 4 * 2 };
#define ONE_SPILLED ((uint64_t)1 << 32)
#define COUNT_BITS (~(uint64_t)UINT32_MAX | BLOCK_REFCOUNT_MASK | BLOCK_DEALLOCATING)

static count_word *count_of(const int32_t *flags) { return (count_word *)flags; }

static uint64_t peek(const int32_t *flags) {
    return atomic_load_explicit(count_of(flags), memory_order_relaxed);
}

// Acquire and release, so that whoever frees has seen every other holder's writes.
static bool replace(const int32_t *flags, uint64_t *seen, uint64_t wanted) {
    if (likely(!__libc_single_threaded))
        return atomic_compare_exchange_weak_explicit(count_of(flags), seen, wanted,
                                                     memory_order_acq_rel, memory_order_relaxed);
    atomic_store_explicit(count_of(flags), wanted, memory_order_relaxed);
    return true;
}

// False, with nothing changed, once the last reference has gone.
static bool count_up(const int32_t *flags) {
    for (uint64_t seen = peek(flags); seen & BLOCK_REFCOUNT_MASK;) {
        bool is_full = (seen & BLOCK_REFCOUNT_MASK) >= INLINE_LIMIT;
        if (replace(flags, &seen, seen + (is_full ? ONE_SPILLED : ONE_REFERENCE))) return true;
    }
    return false;
}

// True if that was the last reference.
static bool count_down(const int32_t *flags) {
    sanitizer_release((void *)flags);
    for (uint64_t seen = peek(flags); seen & BLOCK_REFCOUNT_MASK;) {
        bool is_last = (seen & COUNT_BITS) == ONE_REFERENCE;
        uint64_t wanted = seen - (seen >= ONE_SPILLED ? ONE_SPILLED : ONE_REFERENCE);
        if (!replace(flags, &seen, is_last ? wanted | BLOCK_DEALLOCATING : wanted)) continue;
        if (is_last) sanitizer_acquire((void *)flags);
        return is_last;
    }
    return false;
}

// A copy helper runs C++ constructors, which may throw.
static void free_unfinished(void **memory) {
    if (*memory) free(*memory);
}

static const struct Block_descriptor_2 *helpers_of(const struct Block_layout *block) {
    return (const struct Block_descriptor_2 *)(block->descriptor + 1);
}

static void *move_to_heap(const struct Block_layout *block) {
    struct Block_layout *copy = memory_copy(block, block->descriptor->size);
    CLEANUP(free_unfinished) void *unfinished = copy;
    copy->isa = _NSConcreteMallocBlock;
    atomic_init(count_of(&copy->flags), (uint32_t)block->flags | BLOCK_NEEDS_FREE | ONE_REFERENCE);
    PROBE(PROBE_BLOCK, copy, 0, 0);
    if (block->flags & BLOCK_HAS_COPY_DISPOSE) helpers_of(block)->copy(copy, block);
    unfinished = NULL;
    return copy;
}

// One attempt at the usual change: to a block on the heap, whose count is neither 0 before or after
// nor near the limit.
FAST bool try_count(const struct Block_layout *block, int change) {
    uint64_t seen = peek(&block->flags), wanted = seen + change * (int64_t)ONE_REFERENCE;
    uint64_t lower = (change > 0 ? seen : wanted) & (COUNT_BITS | BLOCK_NEEDS_FREE);
    return likely(lower - (BLOCK_NEEDS_FREE | ONE_REFERENCE) < INLINE_LIMIT - ONE_REFERENCE) &&
           !sanitizer_watches_threads() && likely(replace(&block->flags, &seen, wanted));
}

static SLOW void *copy_slowly(const struct Block_layout *block) {
    uint64_t flags = peek(&block->flags);
    if (!(flags & (BLOCK_NEEDS_FREE | BLOCK_IS_GLOBAL))) return move_to_heap(block);
    if (flags & BLOCK_NEEDS_FREE) count_up(&block->flags);
    return opaque((id)block);
}

HOT void *_objc_block_copy(const void *block) {
    return unlikely(!block) || try_count(block, 1) ? (void *)block : copy_slowly(block);
}

static void destroy(void *memory) {
    const struct Block_layout *block = memory;
    if (peek(&block->flags) & BLOCK_HAS_COPY_DISPOSE) helpers_of(block)->dispose(block);
    objc_destructInstance(memory);
    free(memory);
}

// Each of a chain of blocks releases the next, which could run off the end of the stack.
static SLOW void release_slowly(const struct Block_layout *block) {
    if (!(peek(&block->flags) & BLOCK_NEEDS_FREE) || !count_down(&block->flags)) return;
    if (unlikely(stack_may_be_low())) return stack_call_with_room(destroy, (void *)block);
    destroy((void *)block);
}

HOT void _objc_block_release(const void *block) {
    if (likely(block) && !try_count(block, -1)) release_slowly(block);
}

static const struct Block_byref_2 *byref_helpers(const struct Block_byref *variable) {
    return (const struct Block_byref_2 *)(variable + 1);
}

static void undo_forwarding(struct Block_byref **variable) {
    if (!*variable) return;
    free((*variable)->forwarding);
    (*variable)->forwarding = *variable;
}

// The heap copy starts with two references: the block's, and that of the variable's own scope.
static struct Block_byref *byref_retain(struct Block_byref *variable) {
    struct Block_byref *current = variable->forwarding;
    if (peek(&current->flags) & BLOCK_BYREF_NEEDS_FREE) {
        count_up(&current->flags);
        return current;
    }
    struct Block_byref *copy = memory_copy(variable, variable->size);
    copy->forwarding = copy;
    atomic_init(count_of(&copy->flags),
                (uint32_t)variable->flags | BLOCK_BYREF_NEEDS_FREE | 2 * ONE_REFERENCE);
    PROBE(PROBE_BYREF, copy, 0, 0);
    // Forwarded first: a helper that copies a block may come back to this variable.
    CLEANUP(undo_forwarding) struct Block_byref *unfinished = variable;
    variable->forwarding = copy;
    if (variable->flags & BLOCK_BYREF_HAS_COPY_DISPOSE)
        byref_helpers(variable)->byref_keep(copy, variable);
    unfinished = NULL;
    return copy;
}

static void byref_release(const struct Block_byref *variable) {
    struct Block_byref *current = variable->forwarding;
    uint64_t flags = peek(&current->flags);
    if (!(flags & BLOCK_BYREF_NEEDS_FREE) || !count_down(&current->flags)) return;
    if (flags & BLOCK_BYREF_HAS_COPY_DISPOSE) byref_helpers(current)->byref_destroy(current);
    free(current);
}

// Without ARC a __block variable does not own what it holds: that is the BLOCK_BYREF_CALLER case.
void _objc_block_object_assign(void *destination, const void *object, int flags) {
    const void **field = destination;
    switch (flags & ~BLOCK_FIELD_IS_WEAK) {
    case BLOCK_FIELD_IS_OBJECT: *field = objc_retain((id)object); break;
    case BLOCK_FIELD_IS_BLOCK: *field = _objc_block_copy(object); break;
    case BLOCK_FIELD_IS_BYREF: *field = byref_retain((struct Block_byref *)object); break;
    default: *field = object;
    }
}

void _objc_block_object_dispose(const void *object, int flags) {
    switch (flags & ~BLOCK_FIELD_IS_WEAK) {
    case BLOCK_FIELD_IS_OBJECT: objc_release((id)object); break;
    case BLOCK_FIELD_IS_BLOCK: _objc_block_release(object); break;
    case BLOCK_FIELD_IS_BYREF: byref_release(object); break;
    default: break;
    }
}

void *_Block_copy(const void *block) __attribute__((alias("_objc_block_copy")));
void _Block_release(const void *block) __attribute__((alias("_objc_block_release")));
void _Block_object_assign(void *destination, const void *object, int flags)
    __attribute__((alias("_objc_block_object_assign")));
void _Block_object_dispose(const void *object, int flags)
    __attribute__((alias("_objc_block_object_dispose")));

bool _Block_tryRetain(const void *block) {
    const struct Block_layout *layout = block;
    return !(peek(&layout->flags) & BLOCK_NEEDS_FREE) || count_up(&layout->flags);
}

bool _Block_isDeallocating(const void *block) {
    uint64_t flags = peek(&((const struct Block_layout *)block)->flags);
    return (flags & BLOCK_NEEDS_FREE) && !(flags & BLOCK_REFCOUNT_MASK);
}

size_t block_reference_count(const void *block) {
    uint64_t word = peek(&((const struct Block_layout *)block)->flags);
    if (!(word & BLOCK_NEEDS_FREE)) return 1;
    return word / ONE_SPILLED + (word & BLOCK_REFCOUNT_MASK) / ONE_REFERENCE;
}

size_t Block_size(void *block) { return ((struct Block_layout *)block)->descriptor->size; }

const char *_Block_signature(void *block) {
    const struct Block_layout *layout = block;
    uint64_t flags = peek(&layout->flags);
    if (!(flags & BLOCK_HAS_SIGNATURE)) return NULL;
    const void *tail = helpers_of(layout) + (flags & BLOCK_HAS_COPY_DISPOSE ? 1 : 0);
    return ((const struct Block_descriptor_3 *)tail)->signature;
}

bool _Block_has_signature(void *block) { return _Block_signature(block) != NULL; }

bool _Block_use_stret(void *block) {
    const uint64_t both = BLOCK_HAS_SIGNATURE | BLOCK_USE_STRET;
    return (peek(&((struct Block_layout *)block)->flags) & both) == both;
}
