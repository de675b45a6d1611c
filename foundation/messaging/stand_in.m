// From type encodings to libffi types.
//
// libffi has no unions, bit-fields, arrays, vectors or 128-bit integers. But both targets'
// conventions look only at an aggregate's size, its alignment and the kinds of scalar inside it, so
// each aggregate is described by a flat stand-in that agrees with it in those.
#import "messaging/signature.h"

#import <objc/encoding.h>

// These travel as the reals of their size do, but make a homogeneous aggregate only among
// themselves. On x86-64 that holds for a long vector only on the stack: see passing.m.
static ffi_type half = {2, 2, FFI_TYPE_FLOAT, NULL};
static ffi_type short_vector = {8, 8, FFI_TYPE_DOUBLE, NULL};
ffi_type long_vector = {16, 16, FFI_TYPE_LONGDOUBLE, NULL};

// On x86-64, libffi sends whatever holds this to memory.
static ffi_type oversize = {largest_in_registers, 1, FFI_TYPE_STRUCT,
                            (ffi_type *[]){&ffi_type_uint8, NULL}};

// What the scalars in an aggregate have in common. The masks have a bit for each byte.
typedef struct {
    ffi_type *real; // the type of the floating-point or vector ones
    bool mixed;     // whether there are any of another type
    bool has_x87, has_bit_field, has_long_vector;
    uint64_t integer_bytes, real_bytes;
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

// NULL for a scalar that travels in general registers, as the smallest vectors do.
static ffi_type *real_type(char code, size_t size) {
    if (code == '!') return size == 8 ? &short_vector : size == 16 ? &long_vector : NULL;
    if (code == code_other_real) return &half;
    return strchr("fdD", code) ? scalar_type(code) : NULL;
}

static void note_scalar(Contents *contents, char code, size_t offset, size_t size) {
    uint64_t bytes = UINT64_MAX >> (64 - size) << offset;
    ffi_type *real = real_type(code, size);
    contents->mixed |= !real || (contents->real && contents->real != real);
    contents->has_x87 |= code == 'D' && is_x86_64;
    contents->has_bit_field |= code == 'b';
    contents->has_long_vector |= real == &long_vector;
    if (real) contents->real = real;
    if (real != &long_vector) *(real ? &contents->real_bytes : &contents->integer_bytes) |= bytes;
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
    } else if (*type == '[' || *type == 'j') {
        const char *element = type + 1 + strspn(type + 1, "0123456789");
        for (size_t at = 0; at < size; at += objc_sizeof_type(element))
            note_contents(contents, element, offset + at);
    } else {
        note_scalar(contents, *type, offset, size);
    }
}

static bool in_word(uint64_t bytes, size_t word) { return bytes >> word * word_size & 0xff; }

static size_t words_in(size_t size) { return (size + word_size - 1) / word_size; }

// Gives the slot the size that its room shows, and works out what the encoding must have left out.
// Returns whether that puts a member out of alignment.
static bool correct_by_room(Slot *slot, Contents *contents) {
    size_t encoded = slot->size, room = slot->room;
    uint64_t members = contents->integer_bytes | contents->real_bytes;
    bool shrinks = room < encoded;
    if (room == 0 || room == encoded) return false;
    if (is_x86_64 && encoded == 0 && room == 1) return false; // an empty C++ class is not passed
    if (shrinks && !contents->has_bit_field && room < (size_t)__builtin_popcountl(members))
        return false; // no packing does that, so the offsets are wrong after all
    slot->size = room;
    contents->mixed = true;
    if (contents->has_bit_field && !contents->real) {
        contents->integer_bytes = UINT64_MAX;
        return false;
    }
    if (shrinks) return room < 64 && members >> room;
    // Further words might hold vectors or padding, which matters unless all goes to memory.
    if (room > 1 && words_in(room) > words_in(encoded) &&
        room <= (is_x86_64 ? 16 : largest_in_registers))
        raise_incomplete(slot->type);
    return false;
}

static void classify_for_x86_64(StandIn *stand_in, const Contents *contents, bool is_misaligned) {
    bool integer[2] = {in_word(contents->integer_bytes, 0), in_word(contents->integer_bytes, 1)};
    // Unless integers cover all of it, a long double in a union sends that union to memory.
    if (stand_in->type.size > 2 * word_size || is_misaligned ||
        (contents->has_x87 && !(integer[0] && integer[1]))) {
        stand_in->elements[0] = &oversize;
        return;
    }
    for (size_t i = 0; i < words_in(stand_in->type.size); i++)
        stand_in->elements[i] = integer[i] ? &ffi_type_uint64 : &ffi_type_double;
}

// On x86-64, whether a vector's upper half has its word to itself, and its lower half no integer.
static bool is_one_vector(const Contents *contents, size_t size) {
    return is_x86_64 && contents->has_long_vector && size == long_vector.size &&
           !contents->integer_bytes && !contents->has_x87 && !in_word(contents->real_bytes, 1);
}

static ffi_type *aggregate_type(Slot *slot, StandIn *stand_in) {
    size_t encoded = slot->size, alignment = objc_alignof_type(slot->type);
    Contents contents = {};
    if (encoded <= largest_in_registers)
        note_contents(&contents, slot->type, 0);
    else
        contents = (Contents){.mixed = true, .integer_bytes = UINT64_MAX};
    bool is_misaligned = correct_by_room(slot, &contents);
    size_t size = slot->size;
    if (size == 0) return NULL;
    if (size < encoded) alignment = 1;
    if (is_x86_64 && size > encoded && size % 16 == 0 && !contents.has_bit_field) alignment = 16;
    if (is_x86_64 && alignment > 16)
        raise_unsupported(slot->type, "a vector of over 16 bytes, whose place depends on -mavx,");

    ffi_type *real = contents.mixed ? NULL : contents.real;
    if (real && real->size == size) return real == &half ? &ffi_type_float : real;
    if (is_one_vector(&contents, size)) return &long_vector;
    *stand_in = (StandIn){{size, (unsigned short)alignment, FFI_TYPE_STRUCT, stand_in->elements},
                          {&ffi_type_uint8}};
    if (is_x86_64) {
        classify_for_x86_64(stand_in, &contents, is_misaligned);
    } else if (real && size <= 4 * real->size) {
        if (real == &half) raise_unsupported(slot->type, "a struct of halves, which libffi lacks,");
        for (size_t i = 0; i < size / real->size; i++) stand_in->elements[i] = real;
    }
    return &stand_in->type;
}

// An array of vectors shows as a count with no type.
static bool has_untyped_array(const char *type) {
    for (; (type = strchr(type, '[')); type++)
        if (type[-1] != '^' && type[1 + strspn(type + 1, "0123456789")] == ']') return true;
    return false;
}

ffi_type *stand_in_for(Slot *slot, StandIn *storage) {
    const char *encoding = objc_skip_type_qualifiers(slot->type);
    if (*encoding == '[') return &ffi_type_pointer; // an array parameter decays
    if (encoding[0] == 'j' && encoding[1] == 'D') return &ffi_type_complex_longdouble;
    if (scalar_type(*encoding)) return slot->size ? scalar_type(*encoding) : NULL;
    if (*encoding == code_other_real) {
        slot->size = MAX(slot->size, slot->room);
        return slot->room == half.size ? &ffi_type_float : &long_vector;
    }
    if (slot->size == 0 && slot->room == 0 && has_untyped_array(encoding))
        raise_incomplete(slot->type);
    return aggregate_type(slot, storage);
}

bool stand_in_goes_to_memory(const ffi_type *type) {
    return type->elements && type->elements[0] == &oversize;
}
