// Method signatures, parsed once into a frame layout and a libffi call description.
//
// Signatures are interned by their encoding, never change, and are never freed. That is what lets
// a forwarded message run inside a signature's closure without holding a reference to it.
#pragma once

#import "support/support.h"

#include <ffi.h>

enum { signature_argument_limit = 256, slot_alignment = 16 };

// The place of an argument or of the result in an invocation's frame.
typedef struct {
    const char *type;
    size_t size, offset;
    char code; // the type's first character after any qualifiers
} Slot;

// The bytes of the frame that make one of libffi's arguments.
typedef struct {
    size_t offset, size;
} Part;

typedef struct {
    ffi_type **types;
    Part *parts;
    size_t count;
    bool returns_in_memory; // whether the message needs objc_msgSend_stret
} CallPlan;

typedef struct {
    ffi_go_closure closure; // first, since libffi passes its address to forward_message
    ffi_go_closure setter_closure;
    ffi_cif cif;
    CallPlan plan;
    Slot *slots; // the result, then the arguments
    size_t argument_count, frame_size;
    NSMethodSignature *object;
} Signature;

@interface NSMethodSignature () {
  @package
    Signature _signature;
}
@end

// These build a plan: the result first, then each argument, which becomes at most two parts. The
// types that they make are never freed.
ffi_type *passing_set_result(CallPlan *plan, const Slot *slot);
void passing_add_argument(CallPlan *plan, const Slot *slot);

typedef void (*Code)(void);

// Where an assembly entry point sends a message on to. Returned in two registers.
typedef struct {
    Code code;
    const ffi_go_closure *closure;
} Destination;

static inline Code message_sender(bool returns_in_memory) {
#ifdef __x86_64__
    if (returns_in_memory) return (Code)objc_msgSend_stret;
#endif
    return (Code)objc_msgSend;
}

// Raises "-[Class selector]: unrecognized selector sent to instance".
RAISES void raise_unrecognized(id receiver, SEL selector);

// The body of every setter_closure: calls an observed setter and announces the change.
void notifying_set(ffi_cif *cif, void *result, void **arguments, void *closure);

// The body of every signature's closure: sends -forwardInvocation:.
void forward_message(ffi_cif *cif, void *result, void **arguments, void *closure);

// The two ends of that, in NSInvocation.m.
NSInvocation *invocation_capture(const Signature *signature, void **arguments);
const void *invocation_result(NSInvocation *invocation);
