// From type encodings to libffi types.
//
// libffi has no unions, bit-fields, arrays or 128-bit integers. But both targets' conventions look
// only at an aggregate's size, its alignment and the kinds of scalar inside it, so each aggregate
// is described by a flat stand-in that agrees with it in those.
#import "messaging/signature.h"

#import <objc/encoding.h>

#ifdef __x86_64__
static const bool is_x86_64 = true;
#else
static const bool is_x86_64 = false;
#endif

enum { word_size = 8, register_pair_size = 16, largest_in_registers = 64 };

typedef struct {
    ffi_type type;
    ffi_type *elements[largest_in_registers / sizeof(float) + 1];
} StandIn;

// What the scalars in an aggregate have in common.
typedef struct {
    ffi_type *real; // the type of the floating-point ones
    bool mixed;     // whether there are any of another type
    bool has_x87, word_has_integer[2];
} Contents;

static ffi_type *scalar_type(char code) {
    switch (code) {
    case 'v': return &ffi_type_void;
    case 'c': return &ffi_type_sint8;
    case 'B':
    case 'C': return &ffi_type_uint8;
    case 's': return &ffi_type_sint16;
    case 'S': return &ffi_type_uint16;
    case 'i': return &ffi_type_sint32;
    case 'I': return &ffi_type_uint32;
    case 'f': return &ffi_type_float;
    case 'd': return &ffi_type_double;
    case 'D': return &ffi_type_longdouble;
    default: return strchr("lLqQ@#:*^?", code) ? &ffi_type_pointer : NULL;
    }
}

static void note_scalar(Contents *contents, char code, size_t offset, size_t size) {
    if (strchr("fdD", code)) {
        contents->mixed |= contents->real && contents->real != scalar_type(code);
        contents->real = scalar_type(code);
        contents->has_x87 |= code == 'D' && is_x86_64;
        return;
    }
    contents->mixed = true;
    contents->word_has_integer[0] |= offset < word_size;
    contents->word_has_integer[1] |= offset + size > word_size;
}

static void note_contents(Contents *contents, const char *type, size_t offset) {
    type = objc_skip_type_qualifiers(type);
    size_t size = objc_sizeof_type(type);
    if (size == 0) return;
    if (*type == '{' || *type == '(') {
        struct objc_struct_layout layout;
        for (objc_layout_structure(type, &layout); objc_layout_structure_next_member(&layout);) {
            unsigned at;
            objc_layout_structure_get_info(&layout, &at, NULL, &type);
            note_contents(contents, type, offset + at);
        }
    } else if (*type == '[' || *type == 'j' || *type == 'A') {
        const char *element = type + 1 + strspn(type + 1, "0123456789");
        for (size_t at = 0; at < size; at += objc_sizeof_type(element))
            note_contents(contents, element, offset + at);
    } else {
        note_scalar(contents, *type, offset, size);
    }
}

static ffi_type *aggregate_type(const char *encoding, size_t size) {
    Contents contents = {.mixed = size > largest_in_registers};
    if (!contents.mixed) note_contents(&contents, encoding, 0);
    bool uniform = !contents.mixed && contents.real;
    if (uniform && contents.real == &ffi_type_longdouble && size == sizeof(long double))
        return contents.real;

    // Unless integers cover all of it, a long double in a union sends that union to memory.
    bool all_integer = contents.word_has_integer[0] && contents.word_has_integer[1];
    if (contents.has_x87 && size == sizeof(long double) && !all_integer)
        raise_exception(NSInvalidArgumentException, @"*** libffi cannot pass '%.200s'", encoding);

    StandIn *stand_in = memory_resize(NULL, 1, sizeof *stand_in);
    *stand_in = (StandIn){.type = {size, (unsigned short)objc_alignof_type(encoding),
                                   FFI_TYPE_STRUCT, stand_in->elements},
                          .elements = {&ffi_type_uint8}};
    if (uniform) {
        for (size_t i = 0; i < size / contents.real->size; i++)
            stand_in->elements[i] = contents.real;
    } else if (is_x86_64 && size <= register_pair_size) {
        for (size_t i = 0; i * word_size < size; i++)
            stand_in->elements[i] =
                contents.word_has_integer[i] ? &ffi_type_uint64 : &ffi_type_double;
    }
    return &stand_in->type;
}

// NULL for a type that takes no space.
static ffi_type *passing_type(const char *encoding) {
    encoding = objc_skip_type_qualifiers(encoding);
    if (*encoding == '[') return &ffi_type_pointer; // an array parameter decays
    if (*encoding == 'A') return passing_type(encoding + 1);
    if (encoding[0] == 'j' && encoding[1] == 'D') return &ffi_type_complex_longdouble;
    if (scalar_type(*encoding)) return scalar_type(*encoding);
    size_t size = objc_sizeof_type(encoding);
    return size ? aggregate_type(encoding, size) : NULL;
}

static bool is_real(const ffi_type *type) {
    return type == &ffi_type_float || type == &ffi_type_double || type == &ffi_type_longdouble;
}

typedef struct {
    size_t general, vector;
} Registers;

// The registers that an argument takes, if there are enough left.
static Registers registers_for(const ffi_type *type) {
    if (is_x86_64 && (type->size > register_pair_size || type == &ffi_type_longdouble))
        return (Registers){0, 0};
    if (!type->elements) return (Registers){!is_real(type), is_real(type)};
    size_t words = type->size > word_size && type->size <= register_pair_size ? 2 : 1;
    bool starts_real = is_real(type->elements[0]);
    if (!is_x86_64) {
        bool homogeneous = starts_real && type->size <= 4 * type->elements[0]->size;
        return (Registers){homogeneous ? 0 : words, 0};
    }
    size_t vector = starts_real + (words == 2 && is_real(type->elements[1] ?: type->elements[0]));
    return (Registers){words - vector, vector};
}

static Registers registers_used(const CallPlan *plan) {
    Registers used = {plan->returns_in_memory, 0};
    for (size_t i = 0; i < plan->count; i++) {
        Registers more = registers_for(plan->types[i]);
        if (is_x86_64 && (used.general + more.general > 6 || used.vector + more.vector > 8))
            continue;
        used.general += more.general;
        used.vector += more.vector;
    }
    return used;
}

static void add_part(CallPlan *plan, ffi_type *type, size_t offset, size_t size) {
    plan->types[plan->count] = type;
    plan->parts[plan->count++] = (Part){offset, size};
}

void passing_add_argument(CallPlan *plan, const Slot *slot) {
    ffi_type *type = slot->size ? passing_type(slot->type) : NULL;
    if (!type) return;
    Registers used = registers_used(plan), needed = registers_for(type);
    // libffi 3.4 overwrites the first vector register when a struct starts in the last general one
    // and ends in a vector one. Its two halves travel the same way as separate arguments.
    if (is_x86_64 && used.general == 5 && used.vector < 8 && needed.general && needed.vector &&
        !is_real(type->elements[0])) {
        add_part(plan, &ffi_type_uint64, slot->offset, word_size);
        add_part(plan, &ffi_type_double, slot->offset + word_size, word_size);
        free(type);
        return;
    }
    // On AArch64 a 16-aligned pair starts in an even register, which libffi does not see to.
    if (!is_x86_64 && needed.general == 2 && type->alignment == register_pair_size &&
        used.general < 7 && used.general % 2)
        add_part(plan, &ffi_type_uint64, slot->offset, 0);
    add_part(plan, type, slot->offset, slot->size);
}

ffi_type *passing_set_result(CallPlan *plan, const Slot *slot) {
    ffi_type *type = passing_type(slot->type) ?: &ffi_type_void;
    plan->returns_in_memory =
        is_x86_64 && type->type == FFI_TYPE_STRUCT && type->size > register_pair_size;
    return type;
}
