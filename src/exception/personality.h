// What the personality routines of both ABIs share: deciding what one frame does about an
// exception, and telling the unwinder.
#pragma once

#include <stdint.h>
#include <unwind.h>

// The unwinder's arguments to a personality.
struct frame_visit {
    _Unwind_Action actions;
    struct _Unwind_Exception *unwind;
    struct _Unwind_Context *frame;
};

struct frame_plan {
    uintptr_t landing_pad; // 0 if the frame neither catches nor cleans up
    intptr_t selector;     // of the catch that takes the exception, or 0
    bool names_type;       // that catch is not of everything; known only when it was just found
    bool may_forbid;       // by C++'s rules, the exception may have no right to leave this call
};

// Whether a catch of `type`, which is not null, takes the exception.
typedef bool catch_test(const void *type, struct _Unwind_Exception *unwind);

struct frame_plan personality_plan(const struct frame_visit *visit, catch_test *takes);

// Gives the personality's result. The landing pad gets `tag` in the low bits of the exception.
_Unwind_Reason_Code personality_follow(const struct frame_visit *visit,
                                       const struct frame_plan *plan, uintptr_t tag);
