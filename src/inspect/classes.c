#include "inspect/classes.h"

#include "base/image_path.h"
#include "base/options.h"
#include "inspect/always/stack.h"
#include "model/class_table.h"
#include "model/members.h"
#include "model/overrides.h"
#include "model/selector.h"

#include <stdio.h>
#include <string.h>

static struct class_description describe(Class cls) {
    struct class_description description;
    bool is_realized = class_flags(cls) & CLASS_REALIZED;
    if (!is_realized) {
        classes_lock();
        is_realized = class_flags(cls) & CLASS_REALIZED;
        if (!is_realized) reader_describe_class(cls, &description);
        classes_unlock();
    }
    if (is_realized) {
        description.name = class_rw(cls)->name;
        description.is_meta = class_flags(cls) & CLASS_META;
    }
    return description;
}

const char *classes_name(Class cls) { return describe(cls).name; }

bool classes_is_meta(Class cls) { return describe(cls).is_meta; }

bool classes_is_users(Class cls) { return stack_is_user_code((uintptr_t)cls); }

bool classes_is_kind_of(Class cls, const char *ancestor_name) {
    Class ancestor = class_table_find(ancestor_name);
    return ancestor && class_descends_from(cls, ancestor);
}

bool classes_is_collection(Class cls) {
    return classes_is_kind_of(cls, "NSArray") || classes_is_kind_of(cls, "NSDictionary") ||
           classes_is_kind_of(cls, "NSSet");
}

void classes_each_ivar(Class cls, ivar_visitor *visit, void *context) {
    if (class_super(cls)) classes_each_ivar(class_super(cls), visit, context);
    SPAN_FOR_EACH (Ivar, ivar, class_rw(cls)->ivars.spans)
        if (ivar->offset) visit(cls, ivar, (size_t)*ivar->offset, context);
}

struct listing {
    size_t limit, capacity;
    char *text;
};

static void list_ivar(Class, Ivar ivar, size_t offset, void *context) {
    const struct listing *listing = context;
    size_t used = strlen(listing->text);
    if (offset < listing->limit && ivar->name)
        snprintf(listing->text + used, listing->capacity - used, "%zu %u %s\n", offset,
                 (unsigned)ivar->size, ivar->name);
}

void classes_list_ivars(Class cls, size_t limit, char *text, size_t capacity) {
    text[0] = '\0';
    classes_each_ivar(cls, list_ivar, &(struct listing){limit, capacity, text});
}

static bool has_attribute(const char *attributes, const char *wanted) {
    size_t length = strlen(wanted);
    for (const char *at = strchr(attributes, ','); at; at = strchr(at + 1, ','))
        if (strncmp(at + 1, wanted, length) == 0 && strchr(",", at[1 + length])) return true;
    return false;
}

enum ownership classes_ownership(Class owner, Ivar ivar, size_t offset) {
    enum ownership known = reader_ivar_ownership(owner, ivar, offset);
    if (known != OWNERSHIP_UNKNOWN || !ivar->type || ivar->type[0] != '@') return known;
    char backing[256];
    snprintf(backing, sizeof backing, "V%s", ivar->name);
    SPAN_FOR_EACH (objc_property_t, property, class_rw(owner)->properties.spans) {
        const char *attributes = property->attributes;
        if (!has_attribute(attributes, backing)) continue;
        if (has_attribute(attributes, "&") || has_attribute(attributes, "C"))
            return OWNERSHIP_STRONG;
        if (!has_attribute(attributes, "R")) return OWNERSHIP_UNRETAINED;
    }
    return OWNERSHIP_UNKNOWN;
}

Class classes_definer(Class cls, const char *key) {
    classes_lock();
    while (cls && !members_own_method(class_rw(cls), key)) cls = cls->superclass;
    classes_unlock();
    return cls;
}

// In a class that has the default methods, only one whose code is from elsewhere is to blame.
static const char *overriding_key(Class cls, unsigned group) {
    const char *keys = (const char *)&known_keys;
    for (const char *key = keys; key < keys + sizeof known_keys; key += strlen(key) + 1) {
        Method method =
            overrides_group_of(key) == group ? members_own_method(class_rw(cls), key) : NULL;
        if (!method) continue;
        bool has_defaults = class_rw(cls)->vouched & group;
        if (!has_defaults || image_path((void *)method_imp(method)) != image_path(cls)) return key;
    }
    return NULL;
}

struct culprit classes_culprit(Class cls, unsigned group) {
    classes_lock();
    while (!(class_rw(cls)->overridden & group) && cls->superclass) cls = cls->superclass;
    struct culprit culprit = {cls, overriding_key(cls, group)};
    classes_unlock();
    return culprit;
}

const char *classes_raw_isa_reason(Class cls, const char **name) {
    *name = "";
    if (!ABI_PACKS_ISA) return "raw isa: the GNUstep ABI keeps every isa a bare class pointer";
    if (options.disable_nonpointer_isa) return "raw isa: OBJC_DISABLE_NONPOINTER_ISA is set";
    if (!(class_flags(cls) & CLASS_RAW_ISA)) return NULL;
    while (class_super(cls) && class_flags(class_super(cls)) & CLASS_RAW_ISA)
        cls = class_super(cls);
    *name = classes_name(cls);
    return "raw isa: required by {a}";
}
