// Turns a compiled class and its metaclass into working ones, with their categories.
#include "model/realize.h"

#include "base/address_map.h"
#include "base/fatal.h"
#include "base/memory.h"
#include "base/probe.h"
#include "model/class_table.h"
#include "model/members.h"
#include "model/overrides.h"

#include <stdlib.h>

struct waiting_category {
    struct waiting_category *earlier;
    const void *record;
};

static struct address_map *waiting_categories; // class to its latest

void category_attach(Class cls, const void *record) {
    if (class_flags(cls) & CLASS_REALIZED) {
        struct category_description category;
        reader_describe_category(record, &category);
        members_attach(cls, &category.of_instances);
        members_attach(class_meta(cls), &category.of_class);
        PROBE(PROBE_CATEGORY, cls, category.name, 0);
    } else {
        struct waiting_category *waiting = memory_zeroed(sizeof *waiting);
        waiting->record = record;
        waiting->earlier = (void *)address_map_set(&waiting_categories, cls, (uintptr_t)waiting);
    }
}

static void add_waiting(struct waiting_category *waiting, struct class_rw *rw,
                        struct class_rw *meta_rw) {
    if (!waiting) return;
    add_waiting(waiting->earlier, rw, meta_rw);
    struct category_description category;
    reader_describe_category(waiting->record, &category);
    members_add_compiled(rw, &category.of_instances);
    members_add_compiled(meta_rw, &category.of_class);
    free(waiting);
}

static struct class_rw *make_rw(Class cls, const struct class_description *description,
                                Class nonmeta, Class superclass) {
    struct class_rw *rw = memory_zeroed(sizeof *rw);
    rw->name = description->name;
    rw->nonmeta = nonmeta;
    rw->own_flags = description->is_meta ? CLASS_META : 0;
    rw->is_registered = true;
    named_prepend(&rw->ivars, NAMED_IVAR, span_copy(&description->ivars));
    reader_lay_out(cls, rw, superclass ? class_rw(superclass) : NULL);
    members_add_compiled(rw, &description->members);
    rw->compiled_methods = rw->methods;
    overrides_vouch(cls, rw, description->vouched);
    return rw;
}

void class_realize_locked(Class cls) {
    if (class_flags(cls) & CLASS_REALIZED) return;
    struct class_description description, meta_description;
    reader_describe_class(cls, &description);
    if (description.is_meta) return class_realize_locked(class_table_instance_of(cls));

    Class superclass = class_table_follow(cls->superclass), meta = class_meta(cls);
    if (!superclass && !description.is_root)
        fatal("class %s cannot be used: its superclass is missing", description.name);
    if (superclass) class_realize_locked(superclass);
    Class meta_superclass = superclass ? class_meta(superclass) : cls;
    Class root_meta = superclass ? class_meta(meta_superclass) : meta;
    if (meta->isa != root_meta) meta->isa = root_meta;

    reader_describe_class(meta, &meta_description);
    struct class_rw *rw = make_rw(cls, &description, cls, superclass);
    struct class_rw *meta_rw = make_rw(meta, &meta_description, cls, Nil);
    add_waiting((void *)address_map_set(&waiting_categories, cls, 0), rw, meta_rw);

    // Whoever sees the class realized may read its metaclass's record too.
    meta->bits = meta_rw;
    class_install(cls, rw, superclass);
    class_install(meta, meta_rw, meta_superclass);
    PROBE(PROBE_REALIZE, cls, 0, 0);
}

SLOW void class_realize_slowly(Class cls) {
    classes_lock();
    class_realize_locked(cls);
    classes_unlock();
}
