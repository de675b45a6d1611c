// Probes: how the inspect library sees the runtime work. Elsewhere they compile to nothing.
#pragma once

#include "base/compiler.h"

#include <stdint.h>

// Each with its subject and values. Those marked "locked" fire under a runtime lock.
enum probe_event {
    PROBE_AWZ_DECISION,  // class; whether it has custom AWZ (or is not yet initialized)
    PROBE_ISA_DECISION,  // class; whether the isa will be packed
    PROBE_SIZE,          // class; extra bytes; bytes asked of the heap
    PROBE_MEMORY,        // memory; bytes; class
    PROBE_ISA,           // object; the word written
    PROBE_FREE,          // object, about to be freed
    PROBE_RETAIN,        // object, with default retain and release; at times locked
    PROBE_RELEASE,       // object, likewise
    PROBE_AUTORELEASE,   // object
    PROBE_POOL_PUSH,     // token
    PROBE_POOL_POP,      // token
    PROBE_WEAK_REGISTER, // object; location; locked
    PROBE_WEAK_FORGET,   // object; location; locked
    PROBE_WEAK_ZERO,     // object; location; locked
    PROBE_WEAK_LOAD,     // object, or nil; location
    PROBE_IMAGE,         // an address in the image; how many classes
    PROBE_REALIZE,       // class; locked
    PROBE_CATEGORY,      // class; the category's name; locked
    PROBE_LOAD,          // class; the category's name, or null; before +load runs
    PROBE_LOOKUP,        // class searched; selector; whether the cache had it
    PROBE_IMP,           // class searched; selector; the code that the send goes to
    PROBE_ASSOCIATE,     // object; the value
    PROBE_BLOCK,         // a block, just copied to the heap
    PROBE_BYREF,         // a __block variable, likewise
    PROBE_BLOCK_IMP,     // a block that the runtime keeps as a method's code
};

#ifdef OBJCORE_INSPECT
enum { PROBES = 1 };

void probes_start(void);
void probe_event(enum probe_event event, const void *subject, uintptr_t a, uintptr_t b);
// Returns what probe_leave gets.
uintptr_t probe_enter(const char *function, const void *subject, void *return_address, void *frame);
void probe_leave(uintptr_t *entered);
// A send, before its lookup. `frame` is the sender's stack pointer.
void probe_send(const void *receiver, const void *cls, const void *selector, void *return_address,
                void *frame);

#define PROBE(event, subject, a, b) probe_event(event, subject, (uintptr_t)(a), (uintptr_t)(b))
#define PROBE_CALL(subject)                                                                        \
    [[maybe_unused]] CLEANUP(probe_leave) uintptr_t probe_entered =                                \
        probe_enter(__func__, subject, __builtin_return_address(0), __builtin_dwarf_cfa())
#define PROBE_SEND(receiver, cls, selector, return_address, frame)                                 \
    probe_send(receiver, cls, selector, return_address, frame)
#else
enum { PROBES = 0 };

#define PROBE(event, subject, a, b) ((void)0)
#define PROBE_CALL(subject) ((void)0)
#define PROBE_SEND(receiver, cls, selector, return_address, frame) ((void)0)
#endif

// Whether -init and -dealloc are sent even where they are NSObject's own: for those who watch.
#if defined(OBJCORE_INSPECT) || defined(OBJCORE_DEBUG)
enum { EVERY_SEND_IS_MADE = 1 };
#else
enum { EVERY_SEND_IS_MADE = 0 };
#endif
