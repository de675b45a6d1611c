// Two fields of a C++ exception's header belong to the personality that finds the handler. They
// take the plan from the search to the handler's frame, and mean here what they do in C++ runtimes.
#include "exception/personality.h"

#include "exception/cxx.h"
#include "exception/lsda.h"

// A thread's exit stops only at a catch of everything, which is how @finally is compiled. Frames
// that the search has passed are asked again: if a destructor rethrows and catches the exception on
// its way, the unwinder forgets which frame has the handler.
static bool stops_at(const void *type, const struct frame_visit *visit, catch_test *takes) {
    return !type || (!(visit->actions & _UA_FORCE_UNWIND) && takes(type, visit->unwind));
}

struct frame_plan personality_plan(const struct frame_visit *visit, catch_test *takes) {
    if (visit->actions & _UA_HANDLER_FRAME && cxx_is_native(visit->unwind)) {
        const struct cxx_exception *header = cxx_header(visit->unwind);
        if (header->catch_temp && header->handler_switch_value > 0)
            return (struct frame_plan){.landing_pad = (uintptr_t)header->catch_temp,
                                       .selector = header->handler_switch_value};
    }
    struct lsda_site site = lsda_find_site(visit->frame);
    struct frame_plan plan = {.may_forbid = site.is_unlisted};
    bool has_cleanup = !site.next_clause;
    for (intptr_t selector; !plan.selector && lsda_next_clause(&site, &selector);) {
        has_cleanup |= selector <= 0;
        plan.may_forbid |= selector < 0;
        const void *type = selector > 0 ? lsda_catch_type(&site, selector) : NULL;
        if (selector <= 0 || !stops_at(type, visit, takes)) continue;
        plan.selector = selector;
        plan.names_type = type;
    }
    if (plan.selector || has_cleanup) plan.landing_pad = site.landing_pad;
    return plan;
}

_Unwind_Reason_Code personality_follow(const struct frame_visit *visit,
                                       const struct frame_plan *plan, uintptr_t tag) {
    if (visit->actions & _UA_SEARCH_PHASE) {
        if (!plan->selector) return _URC_CONTINUE_UNWIND;
        if (cxx_is_native(visit->unwind)) {
            struct cxx_exception *header = cxx_header(visit->unwind);
            header->catch_temp = tag ? NULL : (const void *)plan->landing_pad;
            header->handler_switch_value = (int)plan->selector;
        }
        return _URC_HANDLER_FOUND;
    }
    if (!plan->landing_pad) return _URC_CONTINUE_UNWIND;
    _Unwind_SetGR(visit->frame, __builtin_eh_return_data_regno(0), (uintptr_t)visit->unwind | tag);
    _Unwind_SetGR(visit->frame, __builtin_eh_return_data_regno(1), (uintptr_t)plan->selector);
    _Unwind_SetIP(visit->frame, plan->landing_pad);
    return _URC_INSTALL_CONTEXT;
}
