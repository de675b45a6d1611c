// From a method's encoding to its list of slots.
//
// An encoding's types do not tell all: clang writes nothing for a vector, and omits `packed` and
// the declared types of bit-fields. But it writes each argument's offset in an imaginary frame, so
// the gaps between those are the true sizes. People write offsets too, and wrongly; they are
// believed only if every one agrees with the types.
#import "messaging/signature.h"

#import <objc/encoding.h>

enum { argument_size_limit = 1 << 24 };

void raise_unsupported(const char *types, const char *problem) {
    raise_exception(NSInvalidArgumentException,
                    @"*** +[NSMethodSignature signatureWithObjCTypes:]: %s in '%.200s'", problem,
                    types);
}

void raise_incomplete(const char *types) {
    raise_exception(NSInvalidArgumentException,
                    @"*** +[NSMethodSignature signatureWithObjCTypes:]: '%.200s' leaves out a "
                    @"vector or an alignment, so the way to pass it is unknown. Use "
                    @"-forwardingTargetForSelector:, or write the signature by hand, with a vector "
                    @"as ![size,alignment type], such as ![16,16f].",
                    types);
}

// Reads one type, which is empty if a number comes first, and returns its end.
static const char *read_type(const char *types, const char *cursor, Slot *slots, size_t index) {
    if (index > signature_argument_limit) raise_unsupported(types, "more than 256 arguments");
    Slot *slot = &slots[index];
    *slot = (Slot){.type = cursor};
    if (isdigit(*objc_skip_type_qualifiers(cursor))) return objc_skip_type_qualifiers(cursor);
    const char *end = objc_measure_type(cursor, &slot->size, NULL);
    if (!end || slot->size > argument_size_limit)
        raise_unsupported(types, "unsupported type encoding");
    slot->type_length = (size_t)(end - cursor);
    slot->code = *objc_skip_type_qualifiers(cursor);
    if (slot->code == '[' || slot->code == '?') slot->size = sizeof(void *);
    return end;
}

static bool is_record(const Slot *slot) { return slot->code == '{' || slot->code == '('; }

// Whether the compiler could have left this much room for the argument.
static bool could_take(const Slot *slot, size_t room) {
    if (room > argument_size_limit) return false;
    if (!slot->code) return room > 0 && (room & (room - 1)) == 0;
    if (slot->code == code_other_real) return room == 2 || room == 16;
    return is_record(slot) || room == slot->size || (slot->size < sizeof(int) && room == 4);
}

// Reads the offset that ends an argument, and so finds its room. The offsets of vectors run on
// from it, so its last digit is found by trying each. NULL if none will do.
static const char *read_end(const char *cursor, size_t frame, size_t *offset, Slot *slot) {
    for (size_t end = 0; isdigit(*cursor) && end <= frame;) {
        end = end * 10 + (size_t)(*cursor++ - '0');
        bool could_go_on = isdigit(*cursor) && end * 10 + (size_t)(*cursor - '0') <= frame;
        if (!could_take(slot, end - *offset) || (is_record(slot) && could_go_on)) continue;
        slot->room = end - *offset;
        *offset = end;
        return cursor;
    }
    return NULL;
}

// Returns 0 unless the offsets are such as the compiler writes.
static size_t read_with_offsets(const char *types, Slot *slots) {
    char *after_frame;
    size_t frame = strtoul(read_type(types, types, slots, 0), &after_frame, 10), offset = 0;
    if (frame == 0 || !*after_frame) return 0;
    const char *cursor = read_type(types, after_frame, slots, 1);
    if (*cursor++ != '0') return 0;
    size_t last = 1;
    for (; *cursor; last++) {
        if (strchr("+-", *cursor)) return 0;
        cursor = read_end(read_type(types, cursor, slots, last + 1), frame, &offset, &slots[last]);
        if (!cursor) return 0;
    }
    slots[last].room = frame - offset;
    return could_take(&slots[last], slots[last].room) ? last + 1 : 0;
}

static size_t read_without_offsets(const char *types, Slot *slots) {
    size_t count = 0;
    for (const char *cursor = types; *cursor; cursor += strspn(cursor, "+-0123456789")) {
        cursor = read_type(types, cursor, slots, count);
        if (!slots[count++].code) raise_incomplete(types);
    }
    return count;
}

size_t slots_read(const char *types, Slot *slots) {
    size_t count = read_with_offsets(types, slots) ?: read_without_offsets(types, slots);
    if (!slots[0].code) raise_incomplete(types);
    // A result has no offset. An argument that is encoded alike is taken to be of the same type.
    for (Slot *slot = slots + 1; slot < slots + count && !slots->room; slot++)
        if (slot->type_length == slots->type_length &&
            memcmp(slot->type, slots->type, slot->type_length) == 0)
            slots->room = slot->room;
    return count;
}
