// Setting up is the +initialize of a library's class, and GNUstep Base's making of the standard
// user defaults, which loses a string and which the first NSLog causes.
#include "inspect/library_setup.h"

#include "base/image_path.h"
#include "inspect/classes.h"
#include "model/selector.h"

#include <string.h>

static thread_local bool is_initializing;
static thread_local struct stack_frame defaults_sender; // zero, or perhaps still waiting

uintptr_t library_setup_enter(const char *function, const void *subject) {
    if (function[0] != 'c' || strcmp(function, "callInitialize") != 0) return 0;
    uintptr_t token = 1 + is_initializing;
    is_initializing = image_path(subject) && !classes_is_users((Class)subject);
    return token;
}

void library_setup_leave(uintptr_t token) { is_initializing = token - 1; }

static bool is_making_defaults(struct stack_frame here) {
    if (!defaults_sender.sp) return false;
    while (here.sp < defaults_sender.sp && stack_step(&here)) continue;
    if (here.sp == defaults_sender.sp && here.pc == defaults_sender.pc) return true;
    defaults_sender = (struct stack_frame){};
    return false;
}

void library_setup_send(SEL selector, struct stack_frame caller) {
    const char *key = selector_key(selector);
    if (key[0] == 's' && strcmp(key, "standardUserDefaults") == 0 && !is_making_defaults(caller))
        defaults_sender = caller;
}

bool library_setup_is_running(struct stack_frame here) {
    return is_initializing || is_making_defaults(here);
}
