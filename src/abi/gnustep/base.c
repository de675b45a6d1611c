// What the runtime does to GNUstep Base as it loads.
#include "base/hooks.h"
#include "gnustep.h"
#include "heap/heap.h"
#include "model/class_table.h"
#include "model/members.h"
#include "model/overrides.h"
#include "model/selector.h"

#include <dlfcn.h>
#include <malloc.h>

// Three of Base's methods pass the address of libobjc2's object header to malloc_usable_size.
// Objects have no header here, so this replaces them.
static size_t size_of_instance(id object) {
    struct dl_find_object image;
    if (!has_isa(object)) return 0;
    if (range_contains(object)) return heap_slot_size(object);
    if (_dl_find_object(object, &image) == 0) return class_getInstanceSize(isa_class_of(object));
    return malloc_usable_size(object);
}

static bool defines(const struct objc_init *image, Class cls) {
    for (Class *each = image->classes; cls && each < image->classes_end; each++)
        if (*each == cls) return true;
    return false;
}

// Whether no category has replaced the method.
static bool is_as_compiled(Class cls, const char *key) {
    const struct span *compiled = class_rw(cls)->compiled_methods;
    uintptr_t method = (uintptr_t)members_own_method(class_rw(cls), key);
    return compiled &&
           method - (uintptr_t)compiled->first < (size_t)compiled->count * compiled->stride;
}

__attribute__((weak, visibility("default"))) id NSAllocateObject(Class cls, size_t extra_bytes,
                                                                 void *zone);

// From 1.31, NSObject says itself that these messages may be skipped. Before that, -init only
// returns self, and +alloc and +allocWithZone: only lead to NSAllocateObject.
static void vouch_for_old_root(Class root) {
    Class meta = class_meta(root);
    if (!NSAllocateObject || shortcuts_has_trivial_alloc_init(root) ||
        !is_as_compiled(root, known_keys.init) || !is_as_compiled(meta, known_keys.alloc) ||
        !is_as_compiled(meta, known_keys.allocWithZone))
        return;
    hooks.library_alloc = NSAllocateObject;
    overrides_vouch(root, class_rw(root), GROUP_INIT);
    overrides_vouch(meta, class_rw(meta), GROUP_AWZ);
    class_refresh_descendants(root);
}

void base_adapt(const struct objc_init *image) {
    static const char *const names[] = {"GSCInlineString", "GSUInlineString", "NSObject"};
    const char *key = selector_find("sizeOfInstance");
    if (!key || !defines(image, class_table_find(names[0]))) return;
    classes_lock();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Class cls = class_table_find(names[i]);
        if (cls) class_realize_locked(cls);
        Method method = cls ? members_own_method(class_rw(cls), key) : NULL;
        if (method) members_set_imp(method, (IMP)size_of_instance);
    }
    Class root = class_table_find("NSObject");
    if (defines(image, root)) vouch_for_old_root(root);
    classes_unlock();
}
