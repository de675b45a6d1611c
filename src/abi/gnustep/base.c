// Three methods of GNUstep Base pass the address of libobjc2's object header to
// malloc_usable_size. Objects have no header here, so those methods are replaced as Base loads.
#include "gnustep.h"
#include "heap/page.h"
#include "model/class_table.h"
#include "model/members.h"
#include "model/selector.h"

#include <dlfcn.h>
#include <malloc.h>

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
    classes_unlock();
}
