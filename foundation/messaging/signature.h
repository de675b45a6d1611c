// Method signatures, parsed once into a frame layout and a libffi call description.
//
// Signatures are interned by their encoding, never change, and are never freed. That is what lets
// a forwarded message run inside a signature's closure without holding a reference to it.
#pragma once

#import "support/support.h"

#include <ffi.h>

#ifdef __x86_64__
static const bool is_x86_64 = true;
#else
static const bool is_x86_64 = false;
#endif

enum { signature_argument_limit = 256, slot_alignment = 16 };
enum { word_size = 8, vector_register_count = 8, largest_in_registers = 64 };

// Clang's one code for _Float16, __bf16 and __float128.
enum { code_other_real = ' ' };

// An argument or the result, and its place in an invocation's frame.
typedef struct {
    const char *type;
    size_t type_length;
    size_t room; // the size that the encoding's offsets show, or 0
    size_t size, offset;
    ffi_type *passed_as; // NULL if it takes no space
    char code;           // the type's first character after any qualifiers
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
    bool is_bridged;        // see passing.m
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

// MARK: Making a signature. Each step raises for what it cannot handle.

RAISES void raise_unsupported(const char *types, const char *problem);
RAISES void raise_incomplete(const char *types);

// Finds the result and the arguments, and returns how many those are. The slots' types point into
// the encoding, and a vector's is empty.
size_t slots_read(const char *types, Slot slots[signature_argument_limit + 1]);

typedef struct {
    ffi_type type;
    ffi_type *elements[5];
} StandIn;

extern ffi_type long_vector;

// The slot's `passed_as`, made in the storage if need be. Corrects the slot's size by its room.
ffi_type *stand_in_for(Slot *slot, StandIn *storage);
bool stand_in_goes_to_memory(const ffi_type *type);

// Fills in the plan and the cif. The plan has room for two parts to each argument and one to each
// vector register.
bool passing_plan(Signature *signature);

// MARK: Calls

typedef void (*Code)(void);

// Where an assembly entry point sends a message on to. Returned in two registers.
typedef struct {
    Code code;
    const ffi_go_closure *closure;
} Destination;

void passing_call(const Signature *signature, Code code, void *result, void **arguments);

// The way into one of a signature's closures.
Destination passing_destination(const Signature *signature, const ffi_go_closure *closure);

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
