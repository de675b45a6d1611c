// The properties of classes.
#include "api/property.h"

#include "model/class.h"

#include <string.h>

objc_property_t property_find(const struct span *properties, const char *name) {
    SPAN_FOR_EACH (objc_property_t, property, properties)
        if (strcmp(property->name, name) == 0) return property;
    return NULL;
}

// The class, from `cls` up, that has the property. Nil if none does.
static Class declarer_of(Class cls, const char *name) {
    while (cls && !property_find(class_realized(cls)->properties, name)) cls = class_super(cls);
    return cls;
}

objc_property_t class_getProperty(Class cls, const char *name) {
    cls = name ? declarer_of(cls, name) : Nil;
    return cls ? property_find(class_rw(cls)->properties, name) : NULL;
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *count) {
    return (objc_property_t *)span_copy_addresses(cls ? class_realized(cls)->properties : NULL,
                                                  count);
}

static bool add_property(Class cls, const char *name, const objc_property_attribute_t *attributes,
                         unsigned count, bool replaces) {
    if (!cls || !name) return false;
    classes_lock();
    class_realize_locked(cls);
    Class declarer = declarer_of(cls, name);
    if (!declarer) {
        span_prepend(&class_rw(cls)->properties, property_make(name, attributes, count));
    } else if (replaces) {
        // An empty span keeps the new string for as long as the class. The old one may be in use.
        struct span *keeper = property_make(name, attributes, count);
        keeper->count = 0;
        property_find(class_rw(declarer)->properties, name)->attributes =
            ((objc_property_t)keeper->first)->attributes;
        span_prepend(&class_rw(declarer)->properties, keeper);
    }
    classes_unlock();
    return !declarer;
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned count) {
    return add_property(cls, name, attributes, count, false);
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count) {
    add_property(cls, name, attributes, count, true);
}
