// Builds each thread's operations out of steps, and folds the finished ones into the trace file.
#pragma once

#include "inspect/always/stack.h"
#include "inspect/record.h"

#include <objc/objc.h>

// A step as the probes give it; see struct trace_step. Its three patterns are literals.
struct words {
    enum trace_kind kind;
    const char *label, *answer, *detail, *names[TRACE_NAMES];
    uint64_t values[TRACE_VALUES];
    uint64_t variety; // steps that differ in this are not folded together; `values` may differ
};

// What an operation is about.
struct topic {
    enum trace_event event;
    Class cls;
    id object; // null until there is one
    size_t size;
    bool is_freed;
};

// A call that has begun and not ended.
struct call {
    struct stack_frame caller;
    SEL selector;    // if it is a send, whose end no probe reports
    bool looked_up;  // a send whose method is now running
    bool lingers;    // a send that stays open while its method runs
    bool sealed;     // steps inside it start operations of their own
    bool is_release; // objc_release
    bool recorded;
    uint16_t depth;
    uint32_t step;
    // For the root of a recorded operation.
    struct topic topic;
    uint32_t class_name;
    uint64_t hash;
    struct call *outer_root;
};

struct recorder;

// This thread's recorder, after ending the sends that are not on the stack above `here`. Null if
// too many threads have one. `sending` is null unless `here` is making a new send, not to super.
struct recorder *recorder_at(struct stack_frame here, SEL sending);

// The innermost open call, or null.
struct call *recorder_top(struct recorder *recorder);

// The topic of the operation that a step would now continue, or null.
struct topic *recorder_topic(struct recorder *recorder);

// Each opens a call: one that continues the operation, starts another, or is not shown. They return
// null if calls are nested too deeply.
struct call *recorder_continue(struct recorder *, const struct words *, struct stack_frame caller);
struct call *recorder_start(struct recorder *, const struct words *, struct stack_frame caller,
                            struct topic topic);
struct call *recorder_ignore(struct recorder *recorder, struct stack_frame caller);

// Ends the call, and any still open inside it.
void recorder_end(struct recorder *recorder, struct call *call);

// For an end that comes after other code has run, which may have abandoned the call. 0 for null.
uintptr_t recorder_token(const struct recorder *recorder, const struct call *call);
void recorder_end_by_token(uintptr_t token);

// Adds a decision or a fact to the innermost call, which is recorded.
void recorder_note(struct recorder *recorder, const struct words *words);

// Records the bytes of the operation's object after the latest step.
void recorder_snapshot(struct recorder *recorder);

void recorder_prepare(void);

// This thread's recorder as it stands, or null.
struct recorder *recorder_current(void);
