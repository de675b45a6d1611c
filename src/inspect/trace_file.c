// The indexes are private to the process, and only spare it from writing a thing twice. A forked
// child goes on with a copy of them and the same file, whose counters are atomic across processes.
//
// Relaxed order suffices: the tool reads the file only once the program has ended.
#include "inspect/trace_file.h"

#include "base/fatal.h"
#include "inspect/always/symbols.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define ADD(counter, amount) __atomic_fetch_add(&(counter), amount, __ATOMIC_RELAXED)

struct trace_header *trace_file;

enum { INDEX_BITS = 18, PROBE_LIMIT = 64 };

// A key is claimed once. Its value is 0 until the first thread to work one out has stored it.
struct index {
    struct entry {
        _Atomic uint64_t key;
        _Atomic uint32_t value;
    } entries[1 << INDEX_BITS];
};

static struct index texts, places, operations;

static _Atomic uint32_t *index_find(struct index *index, uint64_t key) {
    size_t first = key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - INDEX_BITS);
    for (size_t i = 0; i < PROBE_LIMIT; i++) {
        struct entry *entry = &index->entries[(first + i) % COUNT_OF(index->entries)];
        uint64_t found = atomic_load_explicit(&entry->key, memory_order_relaxed);
        if (!found && atomic_compare_exchange_strong(&entry->key, &found, key)) found = key;
        if (found == key) return &entry->value;
    }
    return NULL;
}

// Returns the value that stands, which another thread may have stored first.
static uint32_t settle(_Atomic uint32_t *value, uint32_t seen, uint32_t wanted) {
    return atomic_compare_exchange_strong(value, &seen, wanted) ? wanted : seen;
}

void trace_file_open(const char *path) {
    int file = open(path, O_RDWR | O_CLOEXEC);
    void *memory = mmap(NULL, TRACE_FILE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED) fatal("cannot open the trace file %s: %s", path, strerror(errno));
    close(file);
    madvise(memory, TRACE_FILE_BYTES, MADV_DONTDUMP);
    trace_file = memory;
    trace_file->process = (uint32_t)getpid();
}

void trace_file_note_loss(void) { ADD(trace_file->lost, 1); }

uint32_t trace_file_copy(const void *data, size_t size) {
    if (ADD(trace_file->arena_used, 0) >= TRACE_ARENA_BYTES) return 0;
    uint32_t offset = ADD(trace_file->arena_used, (uint32_t)(size + 8) & ~7U); // a zero follows
    if (offset + size >= TRACE_ARENA_BYTES) return 0;
    memcpy(trace_file_at(offset), data, size);
    return offset;
}

// The comparison notices a class name whose memory has been used again for another.
uint32_t trace_file_text(const char *text) {
    _Atomic uint32_t *value = text ? index_find(&texts, (uintptr_t)text) : NULL;
    if (!value) return 0;
    uint32_t known = *value;
    if (known && strncmp(trace_file_at(known), text, TRACE_TEXT_MAX - 1) == 0) return known;
    return settle(value, known, trace_file_copy(text, strnlen(text, TRACE_TEXT_MAX - 1)));
}

uint32_t trace_file_literal(const char *text) {
    _Atomic uint32_t *value = text ? index_find(&texts, (uintptr_t)text) : NULL;
    return !value ? 0 : *value ? *value : trace_file_text(text);
}

uint32_t trace_file_place(uintptr_t return_address) {
    _Atomic uint32_t *value = return_address ? index_find(&places, return_address) : NULL;
    if (!value || *value) return value ? *value : 0;
    struct image_address place = symbols_locate(return_address);
    char text[TRACE_TEXT_MAX];
    snprintf(text, sizeof text, "%zx %s", (size_t)place.offset, place.path ? place.path : "?");
    return settle(value, 0, trace_file_copy(text, strlen(text)));
}

static struct trace_operation *operation_numbered(uint32_t number) {
    return (struct trace_operation *)trace_file_at(trace_file->operations) + number;
}

uint32_t trace_file_count(uint64_t hash) {
    _Atomic uint32_t *value = index_find(&operations, hash | 1);
    uint32_t number = value ? *value - 1 : TRACE_NO_OPERATION;
    if (number != TRACE_NO_OPERATION) ADD(operation_numbered(number)->count, 1);
    return number;
}

uint32_t trace_file_add(uint64_t hash, const struct trace_operation *operation) {
    _Atomic uint32_t *value = index_find(&operations, hash | 1);
    bool room =
        value && operation->steps && ADD(trace_file->operation_count, 0) < TRACE_OPERATIONS_MAX;
    uint32_t number = room ? ADD(trace_file->operation_count, 1) : TRACE_NO_OPERATION;
    if (number >= TRACE_OPERATIONS_MAX) {
        trace_file_note_loss();
        return TRACE_NO_OPERATION;
    }
    *operation_numbered(number) = *operation;
    *value = number + 1;
    return number;
}

struct trace_desk *trace_file_take_desk(void) {
    struct trace_desk *desks = trace_file_at(trace_file->desks);
    for (uint32_t i = 0; i < TRACE_DESKS_MAX; i++) {
        // Acquire: pairs with the release by which its last thread gave it up.
        if (__atomic_exchange_n(&desks[i].taken, 1, __ATOMIC_ACQUIRE)) continue;
        if (!desks[i].steps) ADD(trace_file->desk_count, 1);
        desks[i].steps = TRACE_ARENA_BYTES + i * TRACE_DESK_STEPS * sizeof(struct trace_step);
        return &desks[i];
    }
    return NULL;
}
