// A thread's desk holds the steps of its open operations, innermost last. When one ends, its steps
// are hashed into an earlier operation's count or copied out as a new one, and give way to a single
// TRACE_NESTED step. So a desk grows with the depth of the stack, and never with time.
#include "inspect/recorder.h"

#include "base/thread.h"
#include "inspect/always/scratch.h"
#include "inspect/classes.h"
#include "inspect/peek.h"
#include "inspect/trace_file.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum {
    CALLS_MAX = TRACE_DESK_STEPS / 2,
    HEADROOM = 64, // more than any one probe adds
    // Kept free for the result and its bytes.
    CLOSING_STEPS = 1 + TRACE_SNAPSHOT_MAX / TRACE_STEP_BYTES,
    // How many of an operation's steps may be nested operations.
    NESTED_ROOM = TRACE_OPERATION_STEPS_MAX - 128,
};

struct recorder {
    struct trace_desk *desk;
    struct trace_step *steps;
    struct call *root; // of the innermost recorded operation
    uint64_t now;      // the time of the latest step
    size_t call_count;
    struct call calls[CALLS_MAX];
};

static thread_local struct {
    struct recorder *recorder;
    uint32_t number;
    uint32_t era; // advances when open calls are abandoned, whose tokens then mean nothing
} this_thread;

static pthread_key_t exit_key;
static uint64_t launch_time;

static uint64_t nanoseconds(void) { return clock_nanoseconds(CLOCK_MONOTONIC) - launch_time; }

// Reading the clock is half the cost of tracing, and untimed steps need only be in order.
static uint64_t advance(struct recorder *recorder, bool starts_operation) {
    return recorder->now = starts_operation || trace_file->timed ? nanoseconds() : recorder->now;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

// Null if the innermost operation has `room` steps already, or the desk is full.
static struct trace_step *new_step(struct recorder *recorder, size_t room) {
    uint32_t count = recorder->desk->step_count;
    if (count - recorder->root->step >= room || count == TRACE_DESK_STEPS) return NULL;
    recorder->steps[count] = (struct trace_step){};
    recorder->desk->step_count++;
    return &recorder->steps[count];
}

static void add_step(struct recorder *recorder, const struct words *words, unsigned depth,
                     uintptr_t site) {
    struct trace_step *step = new_step(recorder, TRACE_OPERATION_STEPS_MAX - CLOSING_STEPS);
    if (!step) return trace_file_note_loss();
    *step = (struct trace_step){
        .kind = words->kind,
        .depth = (uint16_t)depth,
        .time = advance(recorder, step == &recorder->steps[recorder->root->step]),
        .label = trace_file_literal(words->label),
        .answer = trace_file_literal(words->answer),
        .detail = trace_file_literal(words->detail),
        .names = {trace_file_text(words->names[0]), trace_file_text(words->names[1])},
        .place = trace_file_place(site),
    };
    memcpy(step->values, words->values, sizeof step->values);
    uint64_t hash =
        mix(recorder->root->hash, words->variety << 16 | (depth - recorder->root->depth));
    hash = mix(hash, (uint64_t)step->label << 32 | step->answer);
    hash = mix(hash, (uint64_t)step->detail << 32 | step->place);
    recorder->root->hash = mix(hash, (uint64_t)step->names[0] << 32 | step->names[1]);
}

static size_t snapshot_size(const struct topic *topic) {
    return topic->size < TRACE_SNAPSHOT_MAX ? topic->size : TRACE_SNAPSHOT_MAX;
}

static void add_bytes(struct recorder *recorder, const char *bytes, size_t size) {
    struct trace_step *step;
    for (size_t at = 0; at < size && (step = new_step(recorder, TRACE_OPERATION_STEPS_MAX));
         at += TRACE_STEP_BYTES) {
        step->kind = TRACE_BYTES;
        step->depth = step[-1].depth;
        step->byte_count = (uint32_t)(size - at < TRACE_STEP_BYTES ? size - at : TRACE_STEP_BYTES);
        memcpy(step->bytes, bytes + at, step->byte_count);
    }
}

void recorder_snapshot(struct recorder *recorder) {
    const struct topic *topic = &recorder->root->topic;
    if (topic->object) add_bytes(recorder, (const char *)topic->object, snapshot_size(topic));
}

// By the time a send is seen to have ended, another thread may have freed its object.
static void add_result(struct recorder *recorder) {
    struct call *root = recorder->root;
    char bytes[TRACE_SNAPSHOT_MAX];
    size_t size = snapshot_size(&root->topic);
    if (!size || !root->topic.object || !peek(bytes, (uintptr_t)root->topic.object, size)) return;
    uint64_t time = recorder->now;
    struct trace_step *step = new_step(recorder, TRACE_OPERATION_STEPS_MAX);
    if (!step) return;
    *step = (struct trace_step){.kind = TRACE_FACT,
                                .depth = root->depth + 1,
                                .time = time,
                                .label = trace_file_text("result"),
                                .detail = trace_file_text("the {a} at {x0}"),
                                .names = {trace_file_text(classes_name(root->topic.cls))},
                                .values = {(uintptr_t)root->topic.object}};
    add_bytes(recorder, bytes, size);
}

static uint32_t add_operation(struct recorder *recorder, uint64_t hash, uint32_t thread) {
    const struct call *root = recorder->root;
    if (trace_file->operation_count >= TRACE_OPERATIONS_MAX) {
        trace_file_note_loss();
        return TRACE_NO_OPERATION;
    }
    bool is_alive = root->topic.object && !root->topic.is_freed;
    if (is_alive && root->topic.event == TRACE_ALLOC) add_result(recorder);
    uint32_t count = recorder->desk->step_count - root->step;
    char ivars[TRACE_TEXT_MAX] = "";
    if (root->topic.size)
        classes_list_ivars(root->topic.cls, TRACE_SNAPSHOT_MAX, ivars, sizeof ivars);
    struct trace_operation operation = {
        .count = 1,
        .object = (uintptr_t)root->topic.object,
        .size = root->topic.size,
        .steps = trace_file_copy(&recorder->steps[root->step], count * sizeof(struct trace_step)),
        .step_count = count,
        .class_name = root->class_name,
        .ivars = trace_file_copy(ivars, strlen(ivars)),
        .thread = thread,
        .event = root->topic.event,
    };
    return trace_file_add(hash, &operation);
}

static void add_nested(struct recorder *recorder, uint32_t number, uint16_t depth) {
    struct trace_step *step = &recorder->steps[recorder->desk->step_count];
    while (--step > &recorder->steps[recorder->root->step]) {
        if (step->kind != TRACE_NESTED || step->values[0] != number) continue;
        step->values[1]++;
        return;
    }
    // Without room, the inner operation is still in the trace, on its own.
    if ((step = new_step(recorder, NESTED_ROOM)))
        *step = (struct trace_step){.kind = TRACE_NESTED, .depth = depth, .values = {number, 1}};
}

static void finish_operation(struct recorder *recorder) {
    struct call *root = recorder->root;
    uint64_t hash = mix(root->hash, recorder->desk->thread);
    uint32_t number = trace_file_count(hash);
    if (number == TRACE_NO_OPERATION)
        number = add_operation(recorder, hash, recorder->desk->thread);
    recorder->desk->step_count = root->step;
    recorder->root = root->outer_root;
    if (recorder->root && number != TRACE_NO_OPERATION) add_nested(recorder, number, root->depth);
}

static void end_top(struct recorder *recorder) {
    const struct call *call = &recorder->calls[--recorder->call_count];
    if (call->recorded && call->step < recorder->desk->step_count) {
        struct trace_step *step = &recorder->steps[call->step];
        if (step->kind == TRACE_CALL) step->duration = recorder->now - step->time;
    }
    if (call == recorder->root) finish_operation(recorder);
}

void recorder_end(struct recorder *recorder, struct call *call) {
    if (call->recorded) advance(recorder, false);
    while (recorder->calls + recorder->call_count > call) end_top(recorder);
}

uintptr_t recorder_token(const struct recorder *recorder, const struct call *call) {
    return call ? (uintptr_t)this_thread.era * CALLS_MAX + (uintptr_t)(call - recorder->calls) : 0;
}

void recorder_end_by_token(uintptr_t token) {
    struct recorder *recorder = this_thread.recorder;
    if (recorder && token / CALLS_MAX == this_thread.era &&
        token % CALLS_MAX < recorder->call_count)
        recorder_end(recorder, &recorder->calls[token % CALLS_MAX]);
}

struct call *recorder_top(struct recorder *recorder) {
    return recorder->call_count ? &recorder->calls[recorder->call_count - 1] : NULL;
}

struct topic *recorder_topic(struct recorder *recorder) {
    const struct call *top = recorder_top(recorder);
    return top && top->recorded && !top->sealed ? &recorder->root->topic : NULL;
}

struct call *recorder_ignore(struct recorder *recorder, struct stack_frame caller) {
    if (recorder->call_count == CALLS_MAX) return NULL;
    const struct call *top = recorder_top(recorder);
    struct call *call = &recorder->calls[recorder->call_count++];
    *call = (struct call){.caller = caller,
                          .depth = top ? top->depth + top->recorded : 0,
                          .step = recorder->desk->step_count};
    return call;
}

static struct call *open_recorded(struct recorder *recorder, struct stack_frame caller) {
    bool room = recorder->desk->step_count < TRACE_DESK_STEPS;
    struct call *call = room ? recorder_ignore(recorder, caller) : NULL;
    if (call)
        call->recorded = true;
    else
        trace_file_note_loss();
    return call;
}

struct call *recorder_continue(struct recorder *recorder, const struct words *words,
                               struct stack_frame caller) {
    struct call *call = open_recorded(recorder, caller);
    // After a tail call, the return address is that of the call around this one.
    bool is_users = call && caller.pc != call[-1].caller.pc && stack_is_user_code(caller.pc);
    if (call) add_step(recorder, words, call->depth, is_users ? caller.pc : 0);
    return call;
}

struct call *recorder_start(struct recorder *recorder, const struct words *words,
                            struct stack_frame caller, struct topic topic) {
    struct call *call = open_recorded(recorder, caller);
    if (!call) return NULL;
    call->topic = topic;
    call->hash = call->class_name = trace_file_text(topic.cls ? classes_name(topic.cls) : NULL);
    call->outer_root = recorder->root;
    recorder->root = call;
    uintptr_t site;
    stack_user_sites(caller, &site, 1);
    add_step(recorder, words, call->depth, stack_is_user_code(site) ? site : 0);
    return call;
}

void recorder_note(struct recorder *recorder, const struct words *words) {
    add_step(recorder, words, recorder_top(recorder)->depth + 1, 0);
}

// GNUstep code may look a method up with one call and run it with the next, through a register.
static bool is_call_after_lookup(uintptr_t pc, uintptr_t lookup) {
    enum { ARGUMENT_SETUP_BYTES = 128 };
    if (ABI_SELECTOR_IS_KEY || pc - lookup > ARGUMENT_SETUP_BYTES) return false;
#if defined(__aarch64__)
    return (((const uint32_t *)pc)[-1] & 0xfffffc1f) == 0xd63f0000;
#else
    return ((const uint8_t *)pc)[-2] == 0xff && (((const uint8_t *)pc)[-1] & 0xf8) == 0xd0;
#endif
}

// A new send with the frame and return address of an open one is either a tail call from its method
// or the next turn of a loop, which would repeat the selector.
static bool repeats(const struct recorder *recorder, struct stack_frame here, SEL selector) {
    for (const struct call *call = recorder->calls + recorder->call_count;
         call-- > recorder->calls;) {
        if (!call->selector || call->caller.sp > here.sp) return false;
        if (call->selector == selector && call->caller.sp == here.sp && call->caller.pc == here.pc)
            return true;
    }
    return false;
}

// `here` is moved outwards, so a series of ever older sends costs one walk.
static bool is_running(const struct call *send, struct stack_frame *here, bool is_next_turn) {
    if (!send->looked_up) return here->sp < send->caller.sp;
    while (here->sp < send->caller.sp && stack_step(here)) continue;
    if (here->sp != send->caller.sp) return false;
    if (here->pc != send->caller.pc) return is_call_after_lookup(here->pc, send->caller.pc);
    return !is_next_turn;
}

static void leave_desk(void *argument) {
    struct recorder *recorder = argument;
    while (recorder->call_count) end_top(recorder);
    this_thread.recorder = NULL;
    // Release: pairs with the acquire in trace_file_take_desk.
    __atomic_store_n(&recorder->desk->taken, 0, __ATOMIC_RELEASE);
    munmap(recorder, sizeof *recorder);
}

static struct recorder *take_desk(void) {
    struct trace_desk *desk = trace_file_take_desk();
    if (!desk) {
        trace_file_note_loss();
        return NULL;
    }
    if (!this_thread.number)
        this_thread.number = __atomic_add_fetch(&trace_file->thread_count, 1, __ATOMIC_RELAXED);
    desk->thread =
        this_thread.number > TRACE_THREADS_APART ? TRACE_THREADS_APART + 1 : this_thread.number;
    struct recorder *recorder = scratch_array(1, sizeof *recorder);
    recorder->desk = desk;
    recorder->steps = trace_file_at(desk->steps);
    pthread_setspecific(exit_key, recorder);
    this_thread.era++;
    return this_thread.recorder = recorder;
}

// As when a long list is freed: every operation is still counted, without its last steps.
static void cut_short(struct recorder *recorder) {
    while (recorder->call_count) {
        if (recorder_top(recorder) == recorder->root)
            recorder_note(recorder,
                          &(struct words){TRACE_FACT, "cut short",
                                          .detail = "calls were nested too deeply to follow"});
        end_top(recorder);
    }
    this_thread.era++;
}

struct recorder *recorder_at(struct stack_frame here, SEL sending) {
    struct recorder *recorder = this_thread.recorder ? this_thread.recorder : take_desk();
    if (!recorder) return NULL;
    if (recorder->call_count > CALLS_MAX - HEADROOM ||
        recorder->desk->step_count > TRACE_DESK_STEPS - HEADROOM)
        cut_short(recorder);
    const uintptr_t start = here.sp;
    const bool is_next_turn = sending && repeats(recorder, here, sending);
    for (const struct call *top; (top = recorder_top(recorder)) && top->selector;) {
        if (is_running(top, &here, is_next_turn && top->caller.sp == start)) break;
        end_top(recorder);
    }
    return recorder;
}

struct recorder *recorder_current(void) { return this_thread.recorder; }

// The child is traced as one more thread.
static void start_afresh(void) {
    this_thread.recorder = NULL;
    this_thread.number = 0;
    pthread_setspecific(exit_key, NULL);
}

void recorder_prepare(void) {
    launch_time = nanoseconds();
    this_thread.number = trace_file->thread_count = 1;
    pthread_key_create(&exit_key, leave_desk);
    pthread_atfork(NULL, NULL, start_afresh);
}
