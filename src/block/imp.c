// Blocks as method implementations.
//
// An IMP is one of many identical trampolines in a chunk: a half of code, then a half of slots.
// The code is written once and only then made executable, so making an IMP writes just its slot.
// Chunks are never unmapped. `trampoline_lock` guards them; blocks are copied and released outside.
#include "arch/trampoline.h"
#include "base/fatal.h"
#include "base/memory.h"
#include "base/probe.h"
#include "block/block.h"

#include <errno.h>
#include <objc/runtime.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static_assert(offsetof(struct Block_layout, invoke) == TRAMPOLINE_INVOKE_OFFSET, "trampolines.S");

__attribute__((weak, visibility("default"))) void __lsan_register_root_region(const void *start,
                                                                              size_t size);

struct slot {
    alignas(TRAMPOLINE_SIZE) const void *block; // NULL until first used
    struct slot *next_free;
    struct supply *supply;
};

// The slots of one kind of trampoline that are not in use.
struct supply {
    struct slot *free, *fresh, *fresh_end;
};

static lock_t trampoline_lock;
static struct supply supplies[2];
static char **chunks; // in falling order of address, which is how mmap tends to give them
static size_t chunk_count;

static void call_removed(void *, id self) {
    fatal("a method of %s was called after imp_removeBlock freed its block",
          object_getClassName(self));
}

static const struct Block_layout removed_block = {.invoke = (void (*)(void *, ...))call_removed};

// Some systems never let written memory become executable, but do let a file's pages be.
static bool remap_through_file(char *code) {
    int file = memfd_create("objcore-trampolines", MFD_CLOEXEC);
    if (file < 0) return false;
    bool mapped = write(file, code, TRAMPOLINE_DISTANCE) == TRAMPOLINE_DISTANCE &&
                  mmap(code, TRAMPOLINE_DISTANCE, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED,
                       file, 0) != MAP_FAILED;
    close(file);
    return mapped;
}

static char *map_chunk(const char *template) {
    char *code = mmap(NULL, (size_t)2 * TRAMPOLINE_DISTANCE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code == MAP_FAILED) fatal("imp_implementationWithBlock: out of memory");
    for (size_t at = 0; at < TRAMPOLINE_DISTANCE; at += TRAMPOLINE_SIZE)
        memcpy(code + at, template, TRAMPOLINE_SIZE);
    __builtin___clear_cache(code, code + TRAMPOLINE_DISTANCE);
    if (mprotect(code, TRAMPOLINE_DISTANCE, PROT_READ | PROT_EXEC) && !remap_through_file(code))
        fatal("imp_implementationWithBlock: the system refuses executable memory: %s",
              strerror(errno));
    // LSan does not look in mapped memory, and would take each slot's block for a leak.
    if (__lsan_register_root_region)
        __lsan_register_root_region(code + TRAMPOLINE_DISTANCE, TRAMPOLINE_DISTANCE);
    return code;
}

// The index of the first chunk that starts at or below `address`.
static size_t chunk_index(const char *address) {
    size_t low = 0;
    for (size_t high = chunk_count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)chunks[middle] > (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_chunk(struct supply *supply) {
    char *code = map_chunk(trampoline_templates[supply - supplies]);
    chunks = memory_resize(chunks, (chunk_count + 1) * sizeof *chunks);
    size_t index = chunk_index(code);
    memmove(chunks + index + 1, chunks + index, (chunk_count++ - index) * sizeof *chunks);
    chunks[index] = code;
    supply->fresh = (struct slot *)(code + TRAMPOLINE_DISTANCE);
    supply->fresh_end = supply->fresh + TRAMPOLINE_DISTANCE / TRAMPOLINE_SIZE;
}

static struct slot *take_slot(struct supply *supply) {
    struct slot *slot = supply->free;
    if (slot) {
        supply->free = slot->next_free;
        return slot;
    }
    if (supply->fresh == supply->fresh_end) add_chunk(supply);
    supply->fresh->supply = supply;
    return supply->fresh++;
}

// The slot behind `imp`, or NULL if that is not a trampoline in use.
static struct slot *find_slot(IMP imp) {
    char *code = (char *)imp;
    size_t index = chunk_index(code);
    if (index == chunk_count) return NULL;
    uintptr_t offset = (uintptr_t)code - (uintptr_t)chunks[index];
    if (offset >= TRAMPOLINE_DISTANCE || offset % TRAMPOLINE_SIZE) return NULL;
    struct slot *slot = (struct slot *)(code + TRAMPOLINE_DISTANCE);
    return slot->block && slot->block != &removed_block ? slot : NULL;
}

IMP imp_implementationWithBlock(id block) {
    if (!block) fatal("imp_implementationWithBlock: the block is nil");
    void *copy = _Block_copy(block);
    PROBE(PROBE_BLOCK_IMP, copy, 0, 0);
    struct supply *supply = &supplies[_Block_use_stret(copy)];
    lock_acquire(&trampoline_lock, LOCK_LEAF);
    struct slot *slot = take_slot(supply);
    slot->block = copy;
    lock_release(&trampoline_lock, LOCK_LEAF);
    return (IMP)((char *)slot - TRAMPOLINE_DISTANCE);
}

id imp_getBlock(IMP anImp) {
    lock_acquire(&trampoline_lock, LOCK_LEAF);
    const struct slot *slot = find_slot(anImp);
    id block = slot ? (id)slot->block : nil;
    lock_release(&trampoline_lock, LOCK_LEAF);
    return block;
}

BOOL imp_removeBlock(IMP anImp) {
    lock_acquire(&trampoline_lock, LOCK_LEAF);
    struct slot *slot = find_slot(anImp);
    const void *block = slot ? slot->block : NULL;
    if (slot) {
        *slot = (struct slot){&removed_block, slot->supply->free, slot->supply};
        slot->supply->free = slot;
    }
    lock_release(&trampoline_lock, LOCK_LEAF);
    _Block_release(block);
    return block != NULL;
}

void block_fork(enum fork_phase phase) { lock_around_fork(&trampoline_lock, LOCK_LEAF, phase); }
