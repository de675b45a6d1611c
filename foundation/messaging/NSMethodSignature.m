// Making and interning method signatures. The table takes no lock: its chains only ever gain a new
// head, and a signature that two threads add at once is merely there twice.
#import "messaging/signature.h"
#import "support/hash.h"

#import <objc/encoding.h>

enum { chain_count = 512, longest_vector_type = 32 };

DECLARE_CLASS(NSMethodSignature);

static NSMethodSignature *chains[chain_count];

// Copies the slot's type out as a string, and returns its end. A vector, of which only the size is
// known, is written as GCC writes one of bytes.
static char *name_slot(Slot *slot, char *name) {
    if (slot->code) {
        memcpy(name, slot->type, slot->type_length);
        name[slot->type_length] = '\0';
    } else {
        slot->type_length = (size_t)sprintf(name, "![%zu,%zuC]", slot->room, slot->room);
        slot->size = slot->room;
        slot->code = '!';
    }
    slot->type = name;
    return name + slot->type_length + 1;
}

static void *carve(char **space, size_t size) { return (*space += size) - size; }

// The tables share one block, which is handed to the caller before anything can raise.
static void fill_tables(Signature *signature, const Slot *slots, size_t length, void **block) {
    size_t count = signature->argument_count + 1, parts = 2 * count + vector_register_count;
    size_t size = count * (sizeof(Slot) + sizeof(StandIn) + longest_vector_type) +
                  parts * (sizeof(Part) + sizeof(ffi_type *)) + length;
    char *space = *block = memory_resize(NULL, size, 1);
    signature->slots = carve(&space, count * sizeof(Slot));
    signature->plan.parts = carve(&space, parts * sizeof(Part));
    signature->plan.types = carve(&space, parts * sizeof(ffi_type *));
    StandIn *stand_ins = carve(&space, count * sizeof(StandIn));
    for (size_t i = 0; i < count; i++) {
        Slot *slot = memcpy(&signature->slots[i], &slots[i], sizeof *slot);
        space = name_slot(slot, space);
        slot->passed_as = stand_in_for(slot, &stand_ins[i]);
        slot->offset = signature->frame_size;
        // libffi reads and writes whole registers, even for a small value.
        signature->frame_size +=
            (slot->size + slot_alignment - 1) / slot_alignment * slot_alignment;
    }
}

@implementation NSMethodSignature {
    char *_types;
    NSMethodSignature *_next;
}

IMMORTAL_METHODS

static NSMethodSignature *signature_create(const char *types) {
    Slot slots[signature_argument_limit + 1];
    Signature made = {.argument_count = slots_read(types, slots) - 1};
    SCOPED_MEMORY void *tables = NULL;
    fill_tables(&made, slots, strlen(types), &tables);
    if (!passing_plan(&made)) raise_unsupported(types, "a type that libffi cannot pass");
    tables = NULL;

    NSMethodSignature *object =
        object_create_with_items(CLASS(NSMethodSignature), strlen(types) + 1, 1);
    object->_types = strcpy(object_getIndexedIvars(object), types);
    Signature *signature = memcpy(&object->_signature, &made, sizeof made);
    signature->object = object;
    ffi_prep_go_closure(&signature->closure, &signature->cif, forward_message);
    ffi_prep_go_closure(&signature->setter_closure, &signature->cif, notifying_set);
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
