// A step continues the open operation if it is about the same class, before there is an object, or
// about the same object after. Any other starts an operation, which is recorded if the filters let
// it through, and which is nested in the open one.
#include "inspect/tracing.h"

#include "base/memory.h"
#include "inspect/classes.h"
#include "inspect/report.h"
#include "inspect/trace_file.h"
#include "inspect/wording.h"
#include "model/class_table.h"
#include "object/refcount.h"

#include <Block_private.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum role {
    INNER,         // only ever part of an operation
    ENTRY,         // of a class; always starts one
    OF_CLASS,      // starts one unless it continues one
    OF_OBJECT,     // likewise
    OF_IVARS,      // inner, and about the class whose ivars they are
    OF_INITIALIZE, // user code that is no part of what caused it
    RELEASING,
};

static enum role role_by_name(const char *function) {
    static const struct {
        const char *function;
        enum role role;
    } roles[] = {
        {"objc_alloc", ENTRY},
        {"objc_alloc_init", ENTRY},
        {"objc_allocWithZone", ENTRY},
        {"objc_opt_new", ENTRY},
        {"callAlloc", OF_CLASS},
        {"_objc_rootAlloc", OF_CLASS},
        {"_objc_rootNew", OF_CLASS},
        {"_objc_rootAllocWithZone", OF_CLASS},
        {"objcore_allocWithExtraBytes", OF_CLASS},
        {"class_createInstance", OF_CLASS},
        {"class_createInstanceFromZone", OF_CLASS},
        {"_class_createInstanceFromZone", OF_CLASS},
        {"_objc_rootInit", OF_OBJECT},
        {"_objc_rootDealloc", OF_OBJECT},
        {"object_dispose", OF_OBJECT},
        {"objc_destructInstance", OF_OBJECT},
        {"object_cxxConstructFromClass", OF_IVARS},
        {"object_cxxDestruct", OF_IVARS},
        {"callInitialize", OF_INITIALIZE},
        {"objc_release", RELEASING},
    };
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (strcmp(function, roles[i].function) == 0) return roles[i].role;
    return INNER;
}

// An entry is a name's address above its role: one word that is right or is a miss, so relaxed.
static enum role role_of(const char *function) {
    static _Atomic uintptr_t remembered[1024];
    _Atomic uintptr_t *slot = &remembered[(uintptr_t)function % COUNT_OF(remembered)];
    uintptr_t entry = atomic_load_explicit(slot, memory_order_relaxed);
    if (entry >> 8 != (uintptr_t)function) {
        entry = (uintptr_t)function << 8 | role_by_name(function);
        atomic_store_explicit(slot, entry, memory_order_relaxed);
    }
    return entry & 255;
}

#define FOR_EACH_CHOSEN_CLASS(name)                                                                \
    for (const char *name = trace_file_at(trace_file->classes); *name; name += strlen(name) + 1)

// A bit for each chosen class that has been met; it may be disposed of before the end.
static _Atomic uint32_t classes_seen;

static bool is_chosen(Class cls) {
    uint64_t bit = 1;
    FOR_EACH_CHOSEN_CLASS(name) {
        if (cls && strcmp(name, classes_name(cls)) == 0) {
            if (!(classes_seen & bit)) classes_seen |= bit;
            return true;
        }
        bit <<= 1;
    }
    return bit == 1;
}

static struct topic topic_of_object(id object) {
    Class cls = class_of(object);
    if (cls && classes_is_meta(cls)) return (struct topic){.cls = (Class)object};
    bool is_laid_out = has_isa(object) && class_flags(cls) & CLASS_REALIZED;
    size_t size = is_laid_out ? round_up(class_rw(cls)->instance_size, sizeof(id)) : 0;
    return (struct topic){.cls = cls, .object = object, .size = size};
}

static bool continues(struct recorder *recorder, const struct topic *step) {
    const struct topic *open = recorder_topic(recorder);
    if (!open || open->event != TRACE_ALLOC || open->is_freed) return false;
    return step->object ? step->object == open->object : !open->object && step->cls == open->cls;
}

// `events` are those under which the step is of interest.
static struct call *start(struct recorder *recorder, const struct words *words,
                          struct stack_frame caller, struct topic topic, unsigned events) {
    events &= trace_file->events;
    if (!events || !is_chosen(topic.cls)) return recorder_ignore(recorder, caller);
    topic.event = events & -events;
    struct call *call = recorder_start(recorder, words, caller, topic);
    if (call) recorder_snapshot(recorder);
    return call;
}

// User code may have run since the last step, so the object is looked at again.
static struct call *go_on(struct recorder *recorder, const struct words *words,
                          struct stack_frame caller) {
    struct call *call = recorder_continue(recorder, words, caller);
    if (call) recorder_snapshot(recorder);
    return call;
}

static struct call *enter_allocation(struct recorder *recorder, struct words words, enum role role,
                                     struct topic topic, struct stack_frame caller) {
    if (role != ENTRY && role != RELEASING && continues(recorder, &topic))
        return go_on(recorder, &words, caller);
    if (!topic.cls || topic.cls == (Class)_NSConcreteMallocBlock)
        return recorder_ignore(recorder, caller);
    words.detail = topic.object ? "{a} {x0}" : "{a}";
    words.names[0] = classes_name(topic.cls);
    words.values[0] = (uintptr_t)topic.object;
    if (role != RELEASING) return start(recorder, &words, caller, topic, TRACE_ALLOC);

    bool is_last = has_isa(topic.object) && class_flags(topic.cls) & CLASS_DEFAULT_RR &&
                   refcount_of(topic.object) == 1;
    struct call *call =
        start(recorder, &words, caller, topic, TRACE_RETAINS | (is_last ? TRACE_ALLOC : 0));
    if (call) call->is_release = true;
    return call;
}

static struct call *enter(struct recorder *recorder, const char *function, enum role role,
                          const void *subject, struct stack_frame caller) {
    struct words words = {TRACE_CALL, .label = function};
    struct topic topic = {.cls = (Class)subject};
    if (role == OF_OBJECT || role == RELEASING) topic = topic_of_object((id)subject);
    if (role != INNER && role != OF_IVARS && role != OF_INITIALIZE)
        return enter_allocation(recorder, words, role, topic, caller);

    if (role != INNER) {
        words.detail = role == OF_INITIALIZE ? "+[{a} initialize]" : "{a}";
        words.names[0] = classes_name(topic.cls);
    }
    unsigned events = role == OF_INITIALIZE ? TRACE_LOADING : 0;
    struct call *call = recorder_topic(recorder) ? recorder_continue(recorder, &words, caller)
                                                 : start(recorder, &words, caller, topic, events);
    if (call) call->sealed = role == OF_INITIALIZE;
    return call;
}

uintptr_t tracing_enter(const char *function, const void *subject, struct stack_frame caller) {
    enum role role = role_of(function);
    struct recorder *recorder =
        role != RELEASING || has_isa(subject) ? recorder_at(caller, NULL) : NULL;
    return recorder ? recorder_token(recorder, enter(recorder, function, role, subject, caller))
                    : 0;
}

void tracing_leave(uintptr_t token) { recorder_end_by_token(token); }

static bool is_initializer(const char *key) {
    return strncmp(key, "init", 4) == 0 && !islower((unsigned char)key[4]);
}

void tracing_send(id receiver, Class cls, SEL selector, struct stack_frame caller) {
    bool is_super = cls != class_of(receiver);
    struct recorder *recorder = recorder_at(caller, is_super ? NULL : selector);
    if (!recorder) return;
    const char *key = selector_key(selector);
    bool initializes = is_initializer(key);
    bool lingers = initializes || key == known_keys.alloc || key == known_keys.allocWithZone ||
                   key == known_keys.new_ || key == known_keys.dealloc;
    struct topic topic = topic_of_object(receiver), *open = recorder_topic(recorder);

    struct words words = {TRACE_CALL, is_super ? "objc_msgSendSuper({b})" : "objc_msgSend({b})",
                          .names = {topic.cls ? classes_name(topic.cls) : "", key},
                          .values = {(uintptr_t)receiver}};
    // A custom +alloc may return any object, such as a placeholder; -init then goes to that one.
    if (initializes && topic.object && open && open->event == TRACE_ALLOC && !open->object &&
        !stack_is_user_code(caller.pc))
        *open = (struct topic){TRACE_ALLOC, topic.cls, topic.object, topic.size, false};

    struct call *call;
    if (lingers && continues(recorder, &topic)) {
        call = go_on(recorder, &words, caller);
    } else {
        words.detail = topic.object ? "{a} {x0}" : "{a}";
        call = start(recorder, &words, caller, topic, TRACE_SENDS | (lingers ? TRACE_ALLOC : 0));
    }
    if (!call) return;
    call->selector = selector;
    call->lingers = lingers;
}

static void observe_lookup(struct recorder *recorder, enum probe_event event, Class cls,
                           SEL selector, uintptr_t outcome) {
    struct call *send = recorder_top(recorder);
    if (!send || send->selector != selector || send->looked_up) return;
    if (send->recorded) {
        struct words words = wording_of(event, cls, (uintptr_t)selector, outcome);
        if (event == PROBE_LOOKUP) return recorder_note(recorder, &words);
        struct call *method = recorder_continue(recorder, &words, send->caller);
        if (method) method->selector = selector, method->looked_up = true;
    }
    if (event != PROBE_IMP) return;
    send->looked_up = true;
    if (!send->lingers) recorder_end(recorder, send);
}

static void observe_allocation(struct recorder *recorder, enum probe_event event,
                               const void *subject, uintptr_t a, uintptr_t b) {
    struct topic *open = recorder_topic(recorder);
    if (!open) return;
    if (event == PROBE_MEMORY) *open = (struct topic){open->event, (Class)b, (id)subject, a, false};
    bool changes_bytes = event == PROBE_MEMORY || event == PROBE_ISA || event == PROBE_FREE;
    if (changes_bytes && subject != open->object) return;
    struct words words = wording_of(event, subject, a, b);
    recorder_note(recorder, &words);
    if (changes_bytes) recorder_snapshot(recorder);
    if (event == PROBE_FREE) open->is_freed = true;
}

static unsigned event_kind(enum probe_event event) {
    switch (event) {
    case PROBE_AWZ_DECISION ... PROBE_FREE: return TRACE_ALLOC;
    case PROBE_RETAIN ... PROBE_RELEASE: return TRACE_RETAINS;
    case PROBE_AUTORELEASE ... PROBE_POOL_POP: return TRACE_POOLS;
    case PROBE_WEAK_REGISTER ... PROBE_WEAK_LOAD: return TRACE_WEAK;
    case PROBE_IMAGE ... PROBE_LOAD: return TRACE_LOADING;
    default: return 0;
    }
}

// An operation of one step, but for the release inside objc_release.
static void observe_alone(struct recorder *recorder, enum probe_event event, const void *subject,
                          uintptr_t a, struct stack_frame here) {
    const struct topic *open = recorder_topic(recorder);
    const struct call *top = recorder_top(recorder);
    bool is_inner = event == PROBE_RELEASE && open && open->object == subject && top->is_release;
    unsigned kind = event_kind(event);
    if (!is_inner && !(kind & trace_file->events)) return;
    struct words words = wording_of(event, subject, a, 0);
    if (is_inner) return recorder_note(recorder, &words);

    struct topic topic = {};
    if (kind == TRACE_LOADING)
        topic.cls = event == PROBE_IMAGE ? Nil : (Class)subject;
    else if (event != PROBE_POOL_PUSH && event != PROBE_POOL_POP)
        topic.cls = class_of((id)subject);
    struct call *call = start(recorder, &words, here, topic, kind);
    if (call) recorder_end(recorder, call);
}

void tracing_observe(enum probe_event event, const void *subject, uintptr_t a, uintptr_t b,
                     struct stack_frame here) {
    unsigned kind = event_kind(event);
    struct recorder *recorder = recorder_current();
    if (event == PROBE_LOOKUP || event == PROBE_IMP) {
        if (recorder) observe_lookup(recorder, event, (Class)subject, (SEL)a, b);
    } else if (kind == TRACE_ALLOC) {
        if (recorder) observe_allocation(recorder, event, subject, a, b);
    } else if (kind & trace_file->events || event == PROBE_RELEASE) {
        recorder = recorder_at(here, NULL);
        if (recorder) observe_alone(recorder, event, subject, a, here);
    }
}

bool tracing_start(void) {
    char *path = report_take_setting(TRACE_FILE_VARIABLE);
    if (!path) return false;
    trace_file_open(path);
    free(path);
    recorder_prepare();
    return true;
}

void tracing_at_exit(void) {
    if (recorder_current()) recorder_at(STACK_CALLER, NULL);
    unsigned bit = 1;
    FOR_EACH_CHOSEN_CLASS(name) {
        if (!class_table_find(name) && !(classes_seen & bit)) trace_file->classes_missing |= bit;
        bit <<= 1;
    }
}
