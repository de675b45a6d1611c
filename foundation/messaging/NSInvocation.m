// Invocations. The frame follows the object, and holds the result and arguments as plain bytes.
#import "messaging/signature.h"

DECLARE_CLASS(NSInvocation);
DECLARE_CLASS(NSMethodSignature);

enum { result_index = -1, target_index, selector_index };

@implementation NSInvocation {
    const Signature *_signature;
    char *_frame;
    id *_owned; // for each slot, what keeps its value alive; NULL until arguments are retained
}

static NSInvocation *invocation_create(Class cls, const Signature *signature) {
    NSInvocation *self = objcore_allocWithExtraBytes(cls, signature->frame_size + slot_alignment);
    char *extra = object_getIndexedIvars(self);
    self->_frame = extra + -(uintptr_t)extra % slot_alignment;
    self->_signature = signature;
    return self;
}

NSInvocation *invocation_capture(const Signature *signature, void **arguments) {
    NSInvocation *self = invocation_create(CLASS(NSInvocation), signature);
    for (size_t i = 0; i < signature->cif.nargs; i++) {
        char *slot = self->_frame + signature->plan.parts[i].offset;
        if (signature->plan.parts[i].size == sizeof(id))
            memcpy(slot, arguments[i], sizeof(id));
        else
            memcpy(slot, arguments[i], signature->plan.parts[i].size);
    }
    return objc_autorelease(self);
}

const void *invocation_result(NSInvocation *self) { return self->_frame; }

+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature {
    if (!descends_from(signature, CLASS(NSMethodSignature)))
        raise_nil(THIS_CALL, "method signature argument");
    return returned(invocation_create(self, &signature->_signature));
}

- (instancetype)init {
    [self release];
    return nil;
}

- (void)dealloc {
    for (size_t i = 0; _owned && i <= _signature->argument_count; i++) release(_owned[i]);
    free(_owned);
    [super dealloc];
}

- (NSMethodSignature *)methodSignature {
    return _signature->object;
}

static const Slot *checked_slot(Call call, NSInteger index) {
    const Signature *signature = ((NSInvocation *)call.receiver)->_signature;
    if (index < result_index || index >= (NSInteger)signature->argument_count)
        raise_in(call, NSInvalidArgumentException, @"index (%ld) out of bounds [-1, %ld]", index,
                 (long)signature->argument_count - 1);
    return &signature->slots[index + 1];
}

static void keep_alive(NSInvocation *self, const Slot *slot) {
    void **value = (void **)(self->_frame + slot->offset);
    id owner;
    if (slot->code == '@') {
        bool is_block = strchr(slot->type, '@')[1] == '?';
        *value = owner = is_block ? objc_retainBlock(*value) : objc_retain(*value);
    } else if (slot->code == '*' && *value) {
        owner = [[NSMutableData alloc] initWithBytes:*value length:strlen(*value) + 1];
        *value = [owner mutableBytes];
    } else {
        return;
    }
    id *owned = &self->_owned[slot - self->_signature->slots], previous = *owned;
    *owned = owner;
    release(previous);
}

static void get_slot(Call call, void *location, NSInteger index) {
    const Slot *slot = checked_slot(call, index);
    if (slot->size == 0) return;
    require_argument(call, location, "address");
    memcpy(location, ((NSInvocation *)call.receiver)->_frame + slot->offset, slot->size);
}

static void set_slot(Call call, const void *location, NSInteger index) {
    NSInvocation *self = call.receiver;
    const Slot *slot = checked_slot(call, index);
    if (slot->size == 0) return;
    require_argument(call, location, "address");
    memcpy(self->_frame + slot->offset, location, slot->size);
    if (self->_owned) keep_alive(self, slot);
}

// The target or the selector, which a hand-written signature might give some other type.
static void **pointer_slot(Call call, NSInteger index) {
    const Slot *slot = checked_slot(call, index);
    if (slot->size != sizeof(void *))
        raise_in(call, NSInvalidArgumentException, @"argument %ld has type '%s'", index,
                 slot->type);
    return (void **)(((NSInvocation *)call.receiver)->_frame + slot->offset);
}

- (void)getArgument:(void *)location atIndex:(NSInteger)index {
    get_slot(THIS_CALL, location, index);
}

- (void)setArgument:(void *)location atIndex:(NSInteger)index {
    set_slot(THIS_CALL, location, index);
}

- (void)getReturnValue:(void *)location {
    get_slot(THIS_CALL, location, result_index);
}

- (void)setReturnValue:(void *)location {
    set_slot(THIS_CALL, location, result_index);
}

- (id)target {
    return *pointer_slot(THIS_CALL, target_index);
}

- (void)setTarget:(id)target {
    *pointer_slot(THIS_CALL, target_index) = target;
    if (_owned) keep_alive(self, checked_slot(THIS_CALL, target_index));
}

- (SEL)selector {
    return *pointer_slot(THIS_CALL, selector_index);
}

- (void)setSelector:(SEL)selector {
    *pointer_slot(THIS_CALL, selector_index) = selector;
}

- (BOOL)argumentsRetained {
    return _owned != NULL;
}

- (void)retainArguments {
    if (_owned) return;
    size_t count = _signature->argument_count + 1;
    _owned = memset(memory_resize(NULL, count, sizeof(id)), 0, count * sizeof(id));
    for (size_t i = 0; i < count; i++) keep_alive(self, &_signature->slots[i]);
}

// A signature that begins with a block and has no selector is the block's own, and calls it.
static Code code_to_call(Call call, id target) {
    const Signature *signature = ((NSInvocation *)call.receiver)->_signature;
    bool has_selector = signature->argument_count > 1 && signature->slots[2].code == ':';
    if (!has_selector && strncmp(signature->slots[1].type, "@?", 2) == 0) {
        const struct {
            Class isa;
            int flags, reserved;
            Code invoke;
        } *block = (const void *)target;
        return block->invoke;
    }
    require_argument(call, *pointer_slot(call, selector_index), "selector");
    return message_sender(signature->plan.returns_in_memory);
}

- (void)invoke {
    id target = *pointer_slot(THIS_CALL, target_index);
    if (target) {
        void *arguments[_signature->cif.nargs];
        for (size_t i = 0; i < _signature->cif.nargs; i++)
            arguments[i] = _frame + _signature->plan.parts[i].offset;
        passing_call(_signature, code_to_call(THIS_CALL, target), _frame, arguments);
    } else {
        memset(_frame, 0, _signature->slots[0].size);
    }
    if (_owned) keep_alive(self, &_signature->slots[0]);
}

- (void)invokeWithTarget:(id)target {
    self.target = target;
    [self invoke];
}

@end
