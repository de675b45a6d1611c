// Sizes, alignments and members of types, from the strings that @encode() gives.
//
// Both the Apple and the GNU spelling of bit-fields are read. A type may nest 256 levels deep and
// be 2^56 bytes large. objc_measure_type() refuses a string that is malformed or past those limits
// by returning NULL; the other calls stop the program with a message that quotes it.
#ifndef OBJC_ENCODING_H
#define OBJC_ENCODING_H
#pragma GCC system_header

#include <objc/runtime.h>
#include <stddef.h>

/// Reads the type at the start of `type` and returns its end, or NULL if there is no valid type.
OBJC_EXPORT const char *_Nullable objc_measure_type(const char *_Nullable type,
                                                    size_t *_Nullable size,
                                                    size_t *_Nullable alignment);

/// Skips leading qualifiers such as `r` (const) and `V` (oneway).
OBJC_EXPORT const char *_Nonnull objc_skip_type_qualifiers(const char *_Nonnull type);

/// Skips one type, with its qualifiers. At the end of the string it stays there.
OBJC_EXPORT const char *_Nonnull objc_skip_typespec(const char *_Nonnull type);

/// Skips one type and the frame offset that follows it in a method's encoding.
OBJC_EXPORT const char *_Nonnull objc_skip_argspec(const char *_Nonnull type);

OBJC_EXPORT size_t objc_sizeof_type(const char *_Nonnull type);
OBJC_EXPORT size_t objc_alignof_type(const char *_Nonnull type);

/// The size, rounded up to the type's alignment.
OBJC_EXPORT size_t objc_aligned_size(const char *_Nonnull type);

/// The size, rounded up to a whole number of words.
OBJC_EXPORT size_t objc_promoted_size(const char *_Nonnull type);

// NOLINTBEGIN(bugprone-reserved-identifier): the GNU runtimes' names
#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20
// NOLINTEND(bugprone-reserved-identifier)

/// The leading qualifiers, as a set of the `_F_` flags.
OBJC_EXPORT unsigned objc_get_type_qualifiers(const char *_Nonnull type);

/// A walk over the members of a struct or union of less than 512 MiB. The fields are private.
struct objc_struct_layout {
    const char *_Nullable original_type;
    const char *_Nullable type;
    const char *_Nullable prev_type;
    unsigned int record_size;
    unsigned int record_align;
};

/// Starts a walk, before the first member.
OBJC_EXPORT void objc_layout_structure(const char *_Nonnull type,
                                       struct objc_struct_layout *_Nonnull layout);

/// Moves to the next member; NO when there is none.
OBJC_EXPORT BOOL objc_layout_structure_next_member(struct objc_struct_layout *_Nonnull layout);

/// The current member's offset and alignment in bytes, and where its encoding starts.
OBJC_EXPORT void objc_layout_structure_get_info(struct objc_struct_layout *_Nonnull layout,
                                                unsigned int *_Nullable offset,
                                                unsigned int *_Nullable align,
                                                const char *_Nullable *_Nullable type);

#endif
