// What a debugger reads to find an object's class, under the names that lldb looks for.
#ifndef _OBJC_GDB_H
#define _OBJC_GDB_H
#pragma GCC system_header

#include <objc/objc-tagged.h>
#include <objc/objc.h>

/// `cls` if it is a class that the runtime knows, otherwise Nil.
OBJC_EXPORT Class _Nullable gdb_class_getClass(Class _Nonnull cls);
/// The object's class if the runtime knows it, otherwise Nil.
OBJC_EXPORT Class _Nullable gdb_object_getClass(id _Nullable obj);

/// An isa is packed if `(isa & magic_mask) == magic_value`. Its class is `isa & class_mask`.
OBJC_EXPORT const uintptr_t objc_debug_isa_class_mask;
OBJC_EXPORT const uintptr_t objc_debug_isa_magic_mask;
OBJC_EXPORT const uintptr_t objc_debug_isa_magic_value;

/// All 0: an isa never holds an index into a table of classes.
OBJC_EXPORT const uintptr_t objc_debug_indexed_isa_magic_mask;
OBJC_EXPORT const uintptr_t objc_debug_indexed_isa_magic_value;
OBJC_EXPORT const uintptr_t objc_debug_indexed_isa_index_mask;
OBJC_EXPORT const uintptr_t objc_debug_indexed_isa_index_shift;

/// The class of a tagged pointer `p` is `classes[(p >> slot_shift) & slot_mask]`. Its payload is
/// `((p ^ obfuscator) << payload_lshift) >> payload_rshift`.
OBJC_EXPORT Class _Nullable objc_debug_taggedpointer_classes[];
OBJC_EXPORT const unsigned int objc_debug_taggedpointer_slot_shift;
OBJC_EXPORT const uintptr_t objc_debug_taggedpointer_slot_mask;
OBJC_EXPORT const unsigned int objc_debug_taggedpointer_payload_lshift;
OBJC_EXPORT const unsigned int objc_debug_taggedpointer_payload_rshift;

/// The same for tags from 8 up, which have every bit of `ext_mask` set in `p ^ obfuscator`.
OBJC_EXPORT const uintptr_t objc_debug_taggedpointer_ext_mask;
OBJC_EXPORT Class _Nullable objc_debug_taggedpointer_ext_classes[];
OBJC_EXPORT const unsigned int objc_debug_taggedpointer_ext_slot_shift;
OBJC_EXPORT const uintptr_t objc_debug_taggedpointer_ext_slot_mask;
OBJC_EXPORT const unsigned int objc_debug_taggedpointer_ext_payload_lshift;
OBJC_EXPORT const unsigned int objc_debug_taggedpointer_ext_payload_rshift;

#endif
