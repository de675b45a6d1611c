#include "loader/image.h"

#include "base/memory.h"
#include "base/probe.h"
#include "model/class_table.h"

static struct image *_Atomic latest;

const struct image *image_first(void) { return latest; }

static bool lacks_superclass(Class cls) {
    while (cls->superclass && !(class_flags(cls) & CLASS_REALIZED)) cls = cls->superclass;
    if (class_flags(cls) & CLASS_REALIZED) return false;
    struct class_description top;
    reader_describe_class(cls, &top);
    return !top.is_root;
}

void image_add(const void *address, Class *classes, size_t count) {
    class_table_reserve(count);
    for (Class *cls = classes; cls < classes + count; cls++) {
        if (!*cls) continue;
        bool is_missing = lacks_superclass(*cls);
        if (is_missing) class_table_redirect(*cls, Nil);
        *cls = is_missing ? Nil : class_table_add_compiled(*cls);
    }
    latest = memory_copy(&(struct image){latest, address, classes, count}, sizeof(struct image));
    PROBE(PROBE_IMAGE, address, count, 0);
}
