// Parsing and interning of method signatures. The table takes no lock: its chains only ever gain a
// new head, and a signature that two threads add at once is merely there twice.
#import "messaging/signature.h"
#import "support/hash.h"

#import <objc/encoding.h>

enum { chain_count = 512, argument_size_limit = 1 << 24 };

DECLARE_CLASS(NSMethodSignature);

static NSMethodSignature *chains[chain_count];

static RAISES void raise_unsupported(const char *types, const char *problem) {
    raise_exception(NSInvalidArgumentException,
                    @"*** +[NSMethodSignature signatureWithObjCTypes:]: %s in '%.200s'", problem,
                    types);
}

static const char *skip_offset(const char *cursor) {
    return cursor + strspn(cursor, "+-0123456789");
}

// Checks the whole encoding before anything is allocated for it. Clang writes no type at all for a
// vector, which shows as two offsets run together into one that is past the frame.
static size_t count_slots(const char *types) {
    size_t count = 0, size;
    unsigned long frame = ULONG_MAX;
    for (const char *cursor = types; *cursor; cursor = skip_offset(cursor)) {
        cursor = objc_measure_type(cursor, &size, NULL);
        if (!cursor || size > argument_size_limit)
            raise_unsupported(types, "unsupported type encoding");
        if (count > signature_argument_limit) raise_unsupported(types, "more than 256 arguments");
        unsigned long offset = strtoul(cursor, NULL, 10);
        if (count++ == 0 && offset > 0) frame = offset;
        if (offset > frame && offset >= 100 && *cursor != '-')
            raise_unsupported(types, "a vector, which has no type encoding,");
    }
    return count;
}

static void lay_out_slots(Signature *signature, const char *types) {
    char *names = memory_resize(NULL, strlen(types) + signature->argument_count + 1, 1);
    for (size_t i = 0; i <= signature->argument_count; i++) {
        Slot *slot = &signature->slots[i];
        const char *end = objc_measure_type(types, &slot->size, NULL);
        slot->type = names;
        names = mempcpy(names, types, (size_t)(end - types));
        *names++ = '\0';
        slot->code = *objc_skip_type_qualifiers(slot->type);
        if (slot->code == '[' || slot->code == '?') slot->size = sizeof(void *);
        if (slot->code == 'v') slot->size = 0;
        slot->offset = signature->frame_size;
        // libffi reads and writes whole registers, even for a small value.
        signature->frame_size +=
            (slot->size + slot_alignment - 1) / slot_alignment * slot_alignment;
        types = skip_offset(end);
    }
}

static void describe_call(Signature *signature, const char *types) {
    CallPlan *plan = &signature->plan;
    plan->types = memory_resize(NULL, 2 * signature->argument_count, sizeof *plan->types);
    plan->parts = memory_resize(NULL, 2 * signature->argument_count, sizeof *plan->parts);
    ffi_type *result = passing_set_result(plan, &signature->slots[0]);
    for (size_t i = 1; i <= signature->argument_count; i++)
        passing_add_argument(plan, &signature->slots[i]);
    if (ffi_prep_cif(&signature->cif, FFI_DEFAULT_ABI, plan->count, result, plan->types) !=
            FFI_OK ||
        ffi_prep_go_closure(&signature->closure, &signature->cif, forward_message) != FFI_OK ||
        ffi_prep_go_closure(&signature->setter_closure, &signature->cif, notifying_set) != FFI_OK)
        raise_unsupported(types, "a type that libffi refuses");
}

@implementation NSMethodSignature {
    char *_types;
    NSMethodSignature *_next;
}

IMMORTAL_METHODS

static NSMethodSignature *signature_create(const char *types) {
    size_t slot_count = count_slots(types);
    NSMethodSignature *object = object_create(CLASS(NSMethodSignature));
    object->_types = strcpy(memory_resize(NULL, strlen(types) + 1, 1), types);
    object->_signature = (Signature){.slots = memory_resize(NULL, slot_count, sizeof(Slot)),
                                     .argument_count = slot_count - 1,
                                     .object = object};
    lay_out_slots(&object->_signature, types);
    describe_call(&object->_signature, types);
    return object;
}

+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types {
    if (!types || !*types)
        raise_in(THIS_CALL, NSInvalidArgumentException, @"type signature is empty");
    void **chain = (void **)&chains[hash_bytes(types, strlen(types)) % chain_count];
    // Acquire pairs with the release below, which publishes a finished signature.
    NSMethodSignature *object = __atomic_load_n(chain, __ATOMIC_ACQUIRE);
    for (; object; object = object->_next)
        if (strcmp(object->_types, types) == 0) return object;
    object = signature_create(types);
    while (!__atomic_compare_exchange_n(chain, (void **)&object->_next, object, false,
                                        __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        continue;
    return object;
}

- (instancetype)init {
    return [NSMethodSignature signatureWithObjCTypes:"v"];
}

- (NSUInteger)numberOfArguments {
    return _signature.argument_count;
}

- (const char *)getArgumentTypeAtIndex:(NSUInteger)index {
    if (index >= _signature.argument_count)
        raise_in(THIS_CALL, NSInvalidArgumentException, @"index (%lu) out of bounds [0, %ld]",
                 index, (long)_signature.argument_count - 1);
    return _signature.slots[index + 1].type;
}

- (const char *)methodReturnType {
    return _signature.slots[0].type;
}

- (NSUInteger)methodReturnLength {
    return _signature.slots[0].size;
}

- (NSUInteger)frameLength {
    return _signature.frame_size;
}

- (BOOL)isOneway {
    return (objc_get_type_qualifiers(self.methodReturnType) & _F_ONEWAY) != 0;
}

- (BOOL)isEqual:(id)object {
    if (!descends_from(object, CLASS(NSMethodSignature))) return NO;
    const Signature *other = &((NSMethodSignature *)object)->_signature;
    if (other->argument_count != _signature.argument_count) return NO;
    for (size_t i = 0; i <= other->argument_count; i++)
        if (strcmp(other->slots[i].type, _signature.slots[i].type) != 0) return NO;
    return YES;
}

- (NSUInteger)hash {
    NSUInteger hash = 0;
    for (size_t i = 0; i <= _signature.argument_count; i++)
        hash = hash * 31 + (unsigned char)_signature.slots[i].code;
    return hash;
}

@end
