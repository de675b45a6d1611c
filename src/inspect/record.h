// The trace file: shared memory that the instrumented runtime writes and `objcore trace` reads
// once the program has ended. Nothing is buffered in the program, so even SIGKILL loses nothing.
//
// A trace is a set of operations. An operation is one call tree, such as an allocation, kept as the
// steps of its first occurrence and a count of all the occurrences that took the same steps from
// the same line. An operation that happens inside another is one TRACE_NESTED step of the outer.
// Each thread builds its unfinished operations in a desk, which is where a crash leaves them.
//
// Every reference is a byte offset from the start of the file, and 0 means none.
#pragma once

#include <stdint.h>

#define TRACE_FILE_VARIABLE "OBJCORE_TRACE_FILE"
#define TRACE_MAGIC UINT64_C(0x313043525445524f)

enum {
    TRACE_OPERATIONS_MAX = 1 << 15,
    TRACE_OPERATION_STEPS_MAX = 512,
    TRACE_ARENA_BYTES = 64 << 20, // the header, the tables, texts and finished operations
    TRACE_DESKS_MAX = 1024,       // threads at one time
    TRACE_DESK_STEPS = 1 << 15,
    TRACE_THREADS_APART = 128, // later threads are folded together
    TRACE_TEXT_MAX = 4096,
    TRACE_SNAPSHOT_MAX = 128,
    TRACE_STEP_BYTES = 32, // of a snapshot, in each TRACE_BYTES step
    TRACE_NAMES = 2,
    TRACE_VALUES = 4,
};

enum trace_event {
    TRACE_ALLOC = 1 << 0, // with init and dealloc
    TRACE_SENDS = 1 << 1,
    TRACE_RETAINS = 1 << 2,
    TRACE_WEAK = 1 << 3,
    TRACE_POOLS = 1 << 4,
    TRACE_LOADING = 1 << 5,
};

enum trace_kind {
    TRACE_CALL,
    TRACE_DECISION,
    TRACE_FACT,
    TRACE_NESTED, // values: the operation's number, and how often it happened here
    TRACE_BYTES,  // `byte_count` bytes more of the object, as they were after the last step
};

// The label, answer and detail are patterns: {a} and {b} stand for the names, {0} to {3} for the
// values in decimal, and {x0} to {x3} for them in hex.
struct trace_step {
    uint16_t kind, depth;
    uint32_t byte_count;
    uint64_t time, duration; // nanoseconds
    union {
        struct {
            uint32_t label, answer, detail, names[TRACE_NAMES];
            uint32_t place; // "OFFSET PATH": the user's call, as a hex offset in an image
            uint64_t values[TRACE_VALUES];
        };
        uint8_t bytes[TRACE_STEP_BYTES];
    };
};

struct trace_operation {
    uint64_t count;
    uint64_t object, size; // of the first occurrence
    uint32_t steps, step_count;
    uint32_t class_name;
    uint32_t ivars;  // lines of "OFFSET SIZE NAME"
    uint32_t thread; // 1 is the main thread
    uint32_t event;
};

struct trace_desk {
    uint32_t taken, thread;
    uint32_t steps, step_count;
};

struct trace_header {
    uint64_t magic;
    // Set by the tool.
    uint32_t events;
    uint32_t timed;   // whether each step needs its own time
    uint32_t classes; // texts, one after another, up to an empty one
    uint32_t operations, desks;
    // Kept by the runtime.
    uint32_t arena_used, operation_count, desk_count, thread_count;
    uint32_t process;         // 0 until a runtime takes up the file
    uint32_t classes_missing; // bit n: at exit, the nth of `classes` did not exist
    uint64_t lost;            // operations or steps beyond the limits above
};

enum { TRACE_CLASSES_MAX = 32 };

#define TRACE_FILE_BYTES                                                                           \
    (TRACE_ARENA_BYTES + (uint64_t)TRACE_DESKS_MAX * TRACE_DESK_STEPS * sizeof(struct trace_step))

static_assert(TRACE_FILE_BYTES <= UINT32_MAX, "offsets have 32 bits");
