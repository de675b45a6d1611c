// What the runtime does to GNUstep Base as it loads.
#include "gnustep.h"
#include "heap/page.h"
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
    if (range_contains(object)) return page_of(object)->slot_size;
    if (_dl_find_object(object, &image) == 0) return class_getInstanceSize(isa_class_of(object));
    return malloc_usable_size(object);
}

static bool defines(const struct objc_init *image, Class cls) {
    for (Class *each = image->classes; cls && each < image->classes_end; each++)
        if (*each == cls) return true;
    return false;
}

// Base's own -[NSObject init] only returns self, so it need not be sent until it is overridden.
static void vouch_for_init(Class root) {
    struct class_rw *rw = class_rw(root);
    Method init = members_own_method(rw, known_keys.init);
    const struct span *own = rw->compiled_methods;
    if (!own || (size_t)((char *)init - (char *)own->first) >= (size_t)own->count * own->stride)
        return;
    overrides_vouch(root, rw, GROUP_INIT);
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
    if (defines(image, root)) vouch_for_init(root);
    classes_unlock();
}
