// The system unwinder interprets DWARF for every frame, at about a microsecond each: too slow to
// ask once per object. But the frame around a given return address nearly always has one size, so
// we ask once per address, remember the size and where the next return address lies, and replay.
//
// A frame that uses alloca has no one size. Replaying it yields a word that is no known return
// address, which sends us back to the unwinder; a disagreement marks the frame as never replayable.
//
// The table takes no lock: a key is claimed once, and its shape is one atomic word. Loads are
// relaxed, since each word stands alone, and a stale one costs only a trip to the unwinder.
#include "inspect/always/stack.h"

#include "inspect/always/symbols.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/auxv.h>
#include <unwind.h>

enum {
    SHAPE_COUNT = 1 << 16,
    PROBE_LIMIT = 32,
    // No more than lies above the outermost frame of any thread, so that replay never faults.
    REPLAY_BYTES_MAX = 2048,
    FRAMES_SEARCHED_MAX = 256,
#if defined(__aarch64__)
    ENTRY_POINT_BYTES = 52, // _start, up to its one call
#else
    ENTRY_POINT_BYTES = 40,
#endif
};

enum frame_kind { FRAME_UNKNOWN, FRAME_FIXED, FRAME_VARIABLE, FRAME_OUTERMOST };
enum code_kind { CODE_UNKNOWN, CODE_USER, CODE_LIBRARY };

struct shape {
    alignas(8) uint16_t size;
    uint16_t return_offset, kind, unused;
};

static struct known_address {
    _Atomic uintptr_t pc;
    _Atomic struct shape shape;
    _Atomic enum code_kind code;
} known[SHAPE_COUNT];

static struct known_address *find(uintptr_t pc, bool add) {
    size_t first = pc * UINT64_C(0x9e3779b97f4a7c15) >> 48;
    for (size_t i = 0; pc && i < PROBE_LIMIT; i++) {
        struct known_address *entry = &known[(first + i) % SHAPE_COUNT];
        uintptr_t key = atomic_load_explicit(&entry->pc, memory_order_relaxed);
        if (!key && !add) return NULL;
        if (!key && atomic_compare_exchange_strong(&entry->pc, &key, pc)) return entry;
        if (key == pc) return entry;
    }
    return NULL;
}

struct search {
    struct stack_frame callee, caller;
    bool callee_seen;
};

static _Unwind_Reason_Code find_caller(struct _Unwind_Context *context, void *argument) {
    struct search *search = argument;
    struct stack_frame here = {_Unwind_GetIP(context), _Unwind_GetCFA(context)};
    if (search->callee_seen) {
        search->caller = here;
        return _URC_NORMAL_STOP;
    }
    // On AArch64, clang's __builtin_dwarf_cfa() is the frame pointer, which lies a little lower.
    search->callee_seen = here.pc == search->callee.pc && here.sp >= search->callee.sp;
    return _URC_NO_REASON;
}

__attribute__((no_sanitize("address", "thread"))) static uintptr_t stack_word(uintptr_t address) {
    return *(const uintptr_t *)address;
}

static struct shape measure(struct stack_frame callee, struct stack_frame caller) {
    if (!caller.pc) return (struct shape){.kind = FRAME_OUTERMOST};
    uintptr_t size = caller.sp - callee.sp;
    for (uintptr_t end = size; size <= REPLAY_BYTES_MAX && end >= sizeof end; end -= sizeof end)
        if (stack_word(callee.sp + end - sizeof end) == caller.pc)
            return (struct shape){(uint16_t)size, (uint16_t)(end - sizeof end), FRAME_FIXED, 0};
    return (struct shape){.kind = FRAME_VARIABLE};
}

static bool step_by_unwinder(struct stack_frame *frame, struct known_address *entry) {
    struct search search = {.callee = *frame};
    _Unwind_Backtrace(find_caller, &search);
    if (entry && search.callee_seen) {
        struct shape old = atomic_load(&entry->shape), seen = measure(*frame, search.caller);
        if (old.kind != FRAME_UNKNOWN && (old.kind != seen.kind || old.size != seen.size))
            seen = (struct shape){.kind = FRAME_VARIABLE};
        atomic_store(&entry->shape, seen);
    }
    if (!search.caller.pc) return false;
    find(search.caller.pc, true);
    *frame = search.caller;
    return true;
}

bool stack_step(struct stack_frame *frame) {
    struct known_address *entry = find(frame->pc, true);
    if (entry) {
        struct shape shape = atomic_load_explicit(&entry->shape, memory_order_relaxed);
        if (shape.kind == FRAME_OUTERMOST) return false;
        uintptr_t pc = shape.kind == FRAME_FIXED ? stack_word(frame->sp + shape.return_offset) : 0;
        if (find(pc, false)) {
            *frame = (struct stack_frame){pc, frame->sp + shape.size};
            return true;
        }
    }
    return step_by_unwinder(frame, entry);
}

static bool is_library(const char *path) {
    static const char *const prefixes[] = {"libobjc.so", "libobjcore", "libgnustep-base.",
                                           "libc.so",    "libstdc++.", "libffi.",
                                           "libgcc_s.",  "ld-linux"};
    const char *name = basename(path);
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) return true;
    return false;
}

bool stack_is_user_code(uintptr_t pc) {
    struct known_address *entry = find(pc, true);
    enum code_kind code =
        entry ? atomic_load_explicit(&entry->code, memory_order_relaxed) : CODE_UNKNOWN;
    if (code == CODE_UNKNOWN) {
        struct image_address place = symbols_locate(pc);
        bool start_up = pc - getauxval(AT_ENTRY) < ENTRY_POINT_BYTES;
        code = place.path && !is_library(place.path) && !start_up ? CODE_USER : CODE_LIBRARY;
        if (entry) atomic_store_explicit(&entry->code, code, memory_order_relaxed);
    }
    return code == CODE_USER;
}

void stack_user_sites(struct stack_frame frame, uintptr_t *sites, size_t limit) {
    memset(sites, 0, limit * sizeof *sites);
    sites[0] = frame.pc;
    size_t count = 0;
    for (size_t walked = 0; walked < FRAMES_SEARCHED_MAX; walked++) {
        if (stack_is_user_code(frame.pc)) sites[count++] = frame.pc;
        if (count == limit || !stack_step(&frame)) return;
    }
}
