// While a class initializes, its own thread may message it and all others wait. Nothing enters its
// cache and none of its shortcuts opens until the end, so every other thread comes here. A subclass
// that finishes inside its superclass's +initialize stays closed until that finishes too.
//
// The class lock guards the states; +initialize itself runs under no lock.
#include "dispatch/initialize.h"

#include "base/fatal.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/probe.h"
#include "base/thread.h"
#include "model/members.h"
#include "model/selector.h"

#include <limits.h>
#include <stdlib.h>

// On the stack of the thread that runs it.
struct running {
    struct running *next;
    Class cls;
};

struct observer {
    struct observer *next;
    void (*observe)(void *context, Class cls);
    void *context;
};

static struct running *all_running;
static struct observer *observers;
static atomic_uint completions; // waiters sleep on it
static bool has_waiters;

static void mark_initialized(Class cls) {
    Class meta = class_meta(cls);
    sanitizer_release(cls);
    class_rw(cls)->initialization = class_rw(meta)->initialization = INITIALIZED;
    class_refresh(cls);
    class_refresh(meta);
    for (Class below = class_rw(cls)->first_subclass; below; below = class_rw(below)->next_sibling)
        if (class_rw(below)->initialization == AWAITING_SUPERCLASS) mark_initialized(below);
}

// Runs when +initialize returns or throws: either way it is not sent again.
static void finish(struct running *running) {
    classes_lock();
    struct running **link = &all_running;
    while (*link != running) link = &(*link)->next;
    *link = running->next;

    Class cls = running->cls;
    if (!cls->superclass || class_flags(cls->superclass) & CLASS_INITIALIZED)
        mark_initialized(cls);
    else
        class_rw(cls)->initialization = AWAITING_SUPERCLASS;
    bool must_wake = has_waiters;
    has_waiters = false;
    if (must_wake) completions++;
    classes_unlock();
    if (must_wake) thread_wake(&completions, INT_MAX);
}

// Entered with the class lock, which it gives up.
static void callInitialize(Class cls) {
    struct class_rw *rw = class_rw(cls);
    rw->initialization = INITIALIZING;
    rw->initializing_thread = thread_identity();
    CLEANUP(finish) struct running running = {all_running, cls};
    all_running = &running;
    struct observer *observer = observers;
    Method method = members_find_method(class_meta(cls), known_keys.initialize);
    classes_unlock();

    PROBE_CALL(cls);
    for (; observer; observer = observer->next) observer->observe(observer->context, cls);
    if (options.print_initialize_methods) warn("INITIALIZE: +[%s initialize]", rw->name);
    if (method) ((void (*)(Class, SEL))method_imp(method))(cls, selectors.initialize);
}

static void wait_for_a_completion(void) {
    unsigned seen = completions;
    has_waiters = true;
    classes_unlock();
    thread_sleep_on(&completions, seen);
    classes_lock();
}

// A duplicate shares its original's metaclass, and so its +initialize.
static void initialize_duplicate(Class cls, Class original) {
    class_initialize(original);
    classes_lock();
    if (class_flags(original) & CLASS_INITIALIZED) mark_initialized(cls);
    classes_unlock();
}

SLOW void class_initialize_slowly(Class cls) {
    cls = class_realized(cls)->nonmeta;
    struct class_rw *rw = class_rw(cls);
    Class original = class_rw(class_meta(cls))->nonmeta;
    if (original != cls) return initialize_duplicate(cls, original);
    if (class_super(cls)) class_initialize(class_super(cls));

    classes_lock();
    if (rw->initialization == NOT_INITIALIZED) return callInitialize(cls);
    while (rw->initialization != INITIALIZED && rw->initializing_thread != thread_identity()) {
        if (rw->initialization == ABANDONED)
            fatal("+[%s initialize] was running on another thread when this process was forked, "
                  "so the class cannot be used in the child",
                  rw->name);
        wait_for_a_completion();
    }
    classes_unlock();
}

void initialize_add_observer(void (*observe)(void *context, Class cls), void *context) {
    struct observer *observer = memory_zeroed(sizeof *observer);
    Class *begun = NULL;
    size_t count = 0;
    classes_lock();
    *observer = (struct observer){observers, observe, context};
    observers = observer;
    for (Class root = first_root_class; root; root = class_rw(root)->next_sibling) {
        FOR_EACH_DESCENDANT (cls, root) {
            if (class_flags(cls) & CLASS_META || !class_rw(cls)->initialization) continue;
            if (!(count & (count + 1))) begun = memory_resize(begun, 2 * (count + 1) * sizeof cls);
            begun[count++] = cls;
        }
    }
    classes_unlock();
    for (size_t i = 0; i < count; i++) observe(context, begun[i]);
    free(begun);
}

void initialize_fork_child(void) {
    for (struct running **link = &all_running; *link;) {
        struct class_rw *rw = class_rw((*link)->cls);
        if (rw->initializing_thread == thread_identity()) {
            link = &(*link)->next;
        } else {
            rw->initialization = ABANDONED;
            rw->initializing_thread = 0;
            *link = (*link)->next;
        }
    }
}
