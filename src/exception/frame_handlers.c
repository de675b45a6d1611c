// objc_addExceptionHandler: a function tied to the nearest enclosing @try, which runs when an
// exception unwinds to it. Each thread keeps its own list, oldest first.
#include "base/fatal.h"
#include "base/memory.h"
#include "base/thread.h"
#include "exception/exception.h"
#include "exception/lsda.h"

struct frame_handler {
    struct frame_handler *next;
    uintptr_t token;
    uintptr_t stack;       // identifies the frame; outer frames have higher values
    uintptr_t landing_pad; // identifies the @try within it
    objc_exception_handler function;
    void *context;
};

static pthread_key_t list_key;
static pthread_once_t list_key_once = PTHREAD_ONCE_INIT;
static _Atomic uintptr_t last_token; // not 0 only once `list_key` exists

static void free_list(void *first) {
    for (struct frame_handler *handler = first, *next; handler; handler = next) {
        next = handler->next;
        free(handler);
    }
}

static void create_key(void) { list_key = thread_exit_key(free_list); }

static _Unwind_Reason_Code find_catch(struct _Unwind_Context *frame, void *argument) {
    struct frame_handler *handler = argument;
    struct lsda_site site = lsda_find_site(frame);
    for (intptr_t selector; lsda_next_clause(&site, &selector);) {
        if (selector <= 0) continue;
        handler->stack = _Unwind_GetCFA(frame);
        handler->landing_pad = site.landing_pad;
        return _URC_NORMAL_STOP;
    }
    return _URC_NO_REASON;
}

uintptr_t objc_addExceptionHandler(objc_exception_handler fn, void *context) {
    struct frame_handler found = {.function = fn, .context = context};
    _Unwind_Backtrace(find_catch, &found);
    if (!found.landing_pad) return 0;
    pthread_once(&list_key_once, create_key);
    found.token = ++last_token;

    struct frame_handler *first = pthread_getspecific(list_key);
    struct frame_handler **link = &first;
    while (*link) link = &(*link)->next;
    *link = memory_copy(&found, sizeof found);
    thread_arm_exit(list_key, first);
    return found.token;
}

// Unlinks the oldest handler that `is_wanted`, and copies it over `key`.
static bool take(bool (*is_wanted)(const struct frame_handler *, const struct frame_handler *),
                 struct frame_handler *key) {
    struct frame_handler *first = last_token ? pthread_getspecific(list_key) : NULL;
    struct frame_handler **link = &first;
    while (*link && !is_wanted(*link, key)) link = &(*link)->next;
    struct frame_handler *handler = *link;
    if (!handler) return false;
    *link = handler->next;
    *key = *handler;
    free(handler);
    thread_arm_exit(list_key, first);
    return true;
}

static bool has_token(const struct frame_handler *handler, const struct frame_handler *key) {
    return handler->token == key->token;
}

void objc_removeExceptionHandler(uintptr_t token) {
    if (token && !take(has_token, &(struct frame_handler){.token = token}))
        fatal("objc_removeExceptionHandler: this thread has no handler with token %lu; it has run "
              "or been removed already, or belongs to another thread",
              (unsigned long)token);
}

// A key with no landing pad stands for a frame that the exception leaves altogether.
static bool is_reached(const struct frame_handler *handler, const struct frame_handler *key) {
    if (handler->stack != key->stack) return handler->stack < key->stack;
    return !key->landing_pad || handler->landing_pad == key->landing_pad;
}

void exception_run_frame_handlers(_Unwind_Action actions, struct _Unwind_Exception *unwind,
                                  struct _Unwind_Context *frame) {
    if (!last_token || !(actions & _UA_CLEANUP_PHASE)) return;
    struct frame_handler here = {.stack = _Unwind_GetCFA(frame)};
    if (actions & _UA_HANDLER_FRAME) here.landing_pad = lsda_find_site(frame).landing_pad;
    id object = nil;
    exception_get_object(unwind, &object);
    for (struct frame_handler due = here; take(is_reached, &due); due = here)
        due.function(object, due.context);
}
