// What a debugger reads to decode an isa.
#include "loader/image.h"
#include "model/class.h"

#include <objc/objc-gdb.h>

const uintptr_t objc_debug_isa_class_mask = ISA_MASK;
const uintptr_t objc_debug_isa_magic_mask = ISA_MAGIC_MASK;
const uintptr_t objc_debug_isa_magic_value = ISA_MAGIC_VALUE;
const uintptr_t objc_debug_indexed_isa_magic_mask = 0, objc_debug_indexed_isa_magic_value = 0;
const uintptr_t objc_debug_indexed_isa_index_mask = 0, objc_debug_indexed_isa_index_shift = 0;

// The program is stopped, perhaps with the lock held, so this takes none. The address may be
// anything, so it is only compared.
Class gdb_class_getClass(Class wanted) {
    for (Class root = first_root_class; root; root = class_rw(root)->next_sibling)
        FOR_EACH_DESCENDANT (cls, root)
            if (cls == wanted) return cls;
    for (const struct image *image = image_first(); image; image = image->next)
        for (size_t i = 0; i < image->class_count; i++)
            if (image->classes[i] == wanted) return wanted;
    return Nil;
}

Class gdb_object_getClass(id object) { return gdb_class_getClass(class_of(object)); }
