// Forwarding. The runtime jumps to forward_entry (in assembly), which saves the argument registers,
// asks forward_choose where the message should go, restores them and jumps there: either to
// objc_msgSend with a new receiver, or into a libffi closure that makes an NSInvocation.
//
// The closures are of libffi's "Go" kind, which find their data in a register. They need no
// executable memory.
#import "messaging/signature.h"

DECLARE_CLASS(NSMethodSignature);

void forward_entry(void);
void forward_entry_stret(void);

#ifdef __x86_64__
#include "../../src/arch/x86_64/vectors.h"

unsigned char forward_vectors; // for the entry points
#endif

void forwarding_start(void) {
#ifdef __x86_64__
    forward_vectors = vectors_of_processor();
#endif
    objc_setForwardHandler((void *)forward_entry, (void *)forward_entry_stret);
}

void raise_unrecognized(id receiver, SEL selector) {
    raise_exception(NSInvalidArgumentException, @"%c[%s %s]: unrecognized selector sent to %s %p",
                    method_sign(receiver), object_getClassName(receiver), sel_getName(selector),
                    object_isClass(receiver) ? "class" : "instance", receiver);
}

// A root class may have none of the forwarding methods, and sending one would only come back here.
static bool implements(id receiver, SEL selector) {
    return class_respondsToSelector(object_getClass(receiver), selector);
}

// `message` points at the saved receiver and selector.
Destination forward_choose(Call *message, bool returns_in_memory);
Destination forward_choose(Call *message, bool returns_in_memory) {
    id receiver = message->receiver;
    SEL selector = message->selector;
    if (implements(receiver, @selector(forwardingTargetForSelector:))) {
        id target = [receiver forwardingTargetForSelector:selector];
        if (target && target != receiver) {
            message->receiver = target;
            return (Destination){message_sender(returns_in_memory), NULL};
        }
    }
    NSMethodSignature *object = nil;
    if (implements(receiver, @selector(methodSignatureForSelector:)))
        object = [receiver methodSignatureForSelector:selector];
    if (!object || !implements(receiver, @selector(forwardInvocation:))) {
        if (implements(receiver, @selector(doesNotRecognizeSelector:)))
            [receiver doesNotRecognizeSelector:selector];
        raise_unrecognized(receiver, selector);
    }
    const Signature *signature = &object->_signature;
    if (stored_class(object) != CLASS(NSMethodSignature) || signature->argument_count < 2)
        raise_in(*message, NSInvalidArgumentException, @"%@ is not the signature of a method",
                 object);
    if (signature->plan.returns_in_memory != returns_in_memory)
        raise_in(
            *message, NSInvalidArgumentException,
            @"the caller and the signature disagree on whether a struct is returned in memory");
    return passing_destination(signature, &signature->closure);
}

void forward_message(ffi_cif *cif, void *result, void **arguments, void *closure) {
    const Signature *signature = closure;
    NSInvocation *invocation = invocation_capture(signature, arguments);
    [*(id *)arguments[0] forwardInvocation:invocation];
    const void *value = invocation_result(invocation);
    // libffi wants a small integer extended to a whole register. The frame has room to read one.
    size_t size = signature->slots[0].size;
    if (size == 0 || cif->rtype->elements || size > sizeof(ffi_arg)) {
        memcpy(result, value, size ? cif->rtype->size : 0);
        return;
    }
    unsigned unused = 8 * (unsigned)(sizeof(ffi_arg) - size);
    ffi_arg bits = *(const ffi_arg *)value << unused;
    bool is_signed = strchr("csi", signature->slots[0].code);
    *(ffi_arg *)result = is_signed ? (ffi_arg)((ffi_sarg)bits >> unused) : bits >> unused;
}
