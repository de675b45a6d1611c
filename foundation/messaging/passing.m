// The plan of a call: which bytes of a frame make each of libffi's arguments. Most slots make one,
// and the rest work round what libffi lacks or gets wrong.
//
// On x86-64 libffi moves only the lower half of a vector register. A call that needs more is
// "bridged": libffi is told of eight further arguments, last on the stack, one for the whole of
// each register, and code in forward_x86_64.S moves their upper halves in or out. It also trades a
// vector result for a pair of doubles.
#import "messaging/signature.h"

enum { general_limit = 6, pair_size = 2 * word_size };

static ffi_type vector_halves = {pair_size, pair_size, FFI_TYPE_STRUCT,
                                 (ffi_type *[]){&ffi_type_double, &ffi_type_double, NULL}};

typedef struct {
    size_t general, vector;
} Registers;

typedef struct {
    CallPlan *plan;
    Registers used;
    Part whole_vectors[vector_register_count];
} Planner;

static bool is_real(const ffi_type *type) {
    return type->type == FFI_TYPE_FLOAT || type->type == FFI_TYPE_DOUBLE ||
           type->type == FFI_TYPE_LONGDOUBLE;
}

// The registers that an argument takes, if there are enough left.
static Registers registers_for(const ffi_type *type) {
    if (is_x86_64 && (type->size > pair_size || type->type == FFI_TYPE_LONGDOUBLE ||
                      stand_in_goes_to_memory(type)))
        return (Registers){0, 0};
    if (!type->elements) return (Registers){!is_real(type), is_real(type)};
    size_t words = type->size > word_size && type->size <= pair_size ? 2 : 1;
    bool starts_real = is_real(type->elements[0]);
    if (!is_x86_64) return (Registers){starts_real ? 0 : words, 0};
    size_t vector = starts_real + (words == 2 && is_real(type->elements[1]));
    return (Registers){words - vector, vector};
}

static void add_part(Planner *planner, ffi_type *type, size_t offset, size_t size) {
    CallPlan *plan = planner->plan;
    plan->types[plan->count] = type;
    plan->parts[plan->count++] = (Part){offset, size};
    Registers more = registers_for(type), used = planner->used;
    used = (Registers){used.general + more.general, used.vector + more.vector};
    if (!is_x86_64 || (used.general <= general_limit && used.vector <= vector_register_count))
        planner->used = used;
}

static void add_argument(Planner *planner, const Slot *slot) {
    ffi_type *type = slot->passed_as;
    Registers used = planner->used, needed = registers_for(type);
    bool has_vector_left = is_x86_64 && used.vector < vector_register_count;
    if (has_vector_left && type == &long_vector) {
        planner->plan->is_bridged = true;
        planner->whole_vectors[used.vector] = (Part){slot->offset, slot->size};
        add_part(planner, &ffi_type_double, slot->offset, 0);
    } else if (has_vector_left && used.general == general_limit - 1 && needed.general &&
               needed.vector && !is_real(type->elements[0])) {
        // libffi 3.4 overwrites the first vector register when a struct starts in the last general
        // one and ends in a vector one. Its two halves travel the same way as separate arguments.
        add_part(planner, &ffi_type_uint64, slot->offset, word_size);
        add_part(planner, &ffi_type_double, slot->offset + word_size, word_size);
    } else {
        // On AArch64 a 16-aligned pair starts in an even register, which libffi does not see to.
        if (!is_x86_64 && needed.general == 2 && type->alignment == pair_size && used.general < 7 &&
            used.general % 2)
            add_part(planner, &ffi_type_uint64, slot->offset, 0);
        add_part(planner, type, slot->offset, slot->size);
    }
}

bool passing_plan(Signature *signature) {
    CallPlan *plan = &signature->plan;
    ffi_type *result = signature->slots[0].passed_as ?: &ffi_type_void;
    // Clang returns a vector this small with each of its lanes widened.
    if (!is_x86_64 && signature->slots[0].code == '!' && result->size < word_size) return false;
    plan->returns_in_memory = stand_in_goes_to_memory(result);
    plan->is_bridged = is_x86_64 && result == &long_vector;
    if (plan->is_bridged) result = &vector_halves;
    Planner planner = {.plan = plan, .used.general = plan->returns_in_memory};
    for (size_t i = 1; i <= signature->argument_count; i++)
        if (signature->slots[i].passed_as) add_argument(&planner, &signature->slots[i]);
    for (size_t i = 0; plan->is_bridged && i < vector_register_count; i++)
        add_part(&planner, &long_vector, planner.whole_vectors[i].offset,
                 planner.whole_vectors[i].size);
    return ffi_prep_cif(&signature->cif, FFI_DEFAULT_ABI, plan->count, result, plan->types) ==
           FFI_OK;
}

#ifdef __x86_64__
void bridge_outwards(void);
void bridge_inwards(void);

// It begins as a closure does, so that both bridges find the code and the cif alike.
typedef struct {
    Code code;
    const ffi_cif *cif;
    bool returns_vector;
} BridgedCall;

static_assert(offsetof(ffi_go_closure, cif) == 8 && offsetof(ffi_cif, bytes) == 24,
              "forward_x86_64.S reads these");
#endif

void passing_call(const Signature *signature, Code code, void *result, void **arguments) {
    ffi_cif *cif = (ffi_cif *)&signature->cif;
#ifdef __x86_64__
    if (signature->plan.is_bridged) {
        BridgedCall call = {code, cif, cif->rtype == &vector_halves};
        ffi_call_go(cif, bridge_outwards, result, arguments, &call);
        return;
    }
#endif
    ffi_call(cif, code, result, arguments);
}

Destination passing_destination(const Signature *signature, const ffi_go_closure *closure) {
#ifdef __x86_64__
    if (signature->plan.is_bridged) return (Destination){bridge_inwards, closure};
#endif
    return (Destination){(Code)closure->tramp, closure};
}
