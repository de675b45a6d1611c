// Finding, adding and changing methods.
#include "base/memory.h"
#include "dispatch/lookup.h"
#include "model/overrides.h"

#include <objc/objc-internal.h>

SEL method_getName(Method method) { return method ? method->name : NULL; }
IMP method_getImplementation(Method method) { return method ? method_imp(method) : NULL; }
const char *method_getTypeEncoding(Method method) { return method ? method->types : NULL; }

static_assert(offsetof(struct objc_method, types) - offsetof(struct objc_method, name) ==
                  offsetof(struct objc_method_description, types),
              "a method holds its own description");

struct objc_method_description *method_getDescription(Method method) {
    return (void *)(method ? &method->name : NULL);
}

IMP method_setImplementation(Method method, IMP imp) {
    classes_lock();
    IMP old = method && imp ? members_set_imp(method, imp) : NULL;
    classes_unlock();
    return old;
}

// Callers expect objc4's shortcuts to miss the change, but objc4 always sends -init and -dealloc.
void _method_setImplementationRawUnsafe(Method method, IMP imp) {
    if (overrides_group_of(selector_key(method->name)) & (GROUP_INIT | GROUP_DEALLOC))
        method_setImplementation(method, imp);
    else
        method->imp = imp;
}

void method_exchangeImplementations(Method a, Method b) {
    if (!a || !b) return;
    classes_lock();
    members_set_imp(a, members_set_imp(b, method_imp(a)));
    classes_unlock();
}

Method class_getInstanceMethod(Class cls, SEL name) {
    return cls && name ? lookup_method(cls, name, LOOKUP_RESOLVE) : NULL;
}

Method class_getClassMethod(Class cls, SEL name) {
    if (!cls) return NULL;
    return class_getInstanceMethod(class_isMetaClass(cls) ? cls : class_meta(cls), name);
}

HOT BOOL class_respondsToSelector(Class cls, SEL name) {
    return class_getInstanceMethod(cls, name) != NULL;
}

FAST IMP implementation(Class cls, SEL name, bool returns_in_memory) {
    if (!cls || !name) return NULL;
    Method method = lookup_method(cls, name, LOOKUP_INITIALIZE | LOOKUP_RESOLVE);
    id no_receiver = nil;
    return method ? method_imp(method) : reader_forward(&no_receiver, name, returns_in_memory);
}

IMP class_getMethodImplementation(Class cls, SEL name) { return implementation(cls, name, false); }

IMP object_getMethodImplementation(id object, SEL name) {
    return class_getMethodImplementation(class_of(object), name);
}

#ifdef __x86_64__
IMP class_getMethodImplementation_stret(Class cls, SEL name) {
    return implementation(cls, name, true);
}

IMP object_getMethodImplementation_stret(id object, SEL name) {
    return class_getMethodImplementation_stret(class_of(object), name);
}
#endif

Method *class_copyMethodList(Class cls, unsigned *count) {
    return (Method *)span_copy_addresses(cls ? class_realized(cls)->methods : NULL, count);
}

// Returns the code that the class's own method had, or null if it had none and so got one.
static IMP add_or_find(Class cls, SEL name, IMP imp, const char *types, bool replaces) {
    // Null code hides an inherited method.
    if (!imp) imp = dispatch_forwarder(false);
    classes_lock();
    class_realize_locked(cls);
    Method own = members_own_method(class_rw(cls), selector_key(name));
    if (!own) members_add_method(cls, name, imp, types);
    IMP old = !own ? NULL : replaces ? members_set_imp(own, imp) : method_imp(own);
    classes_unlock();
    return old;
}

BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types) {
    return cls && name && !add_or_find(cls, name, imp, types, false);
}

IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types) {
    return cls && name ? add_or_find(cls, name, imp, types, true) : NULL;
}

SEL *class_addMethodsBulk(Class cls, const SEL *names, const IMP *imps, const char **types,
                          uint32_t count, uint32_t *refused_count) {
    SEL *refused = NULL;
    uint32_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (class_addMethod(cls, names[i], imps[i], types[i])) continue;
        if (!refused) refused = memory_zeroed((count - i + 1UL) * sizeof *refused);
        refused[length++] = names[i];
    }
    if (refused_count) *refused_count = length;
    return refused;
}

void class_replaceMethodsBulk(Class cls, const SEL *names, const IMP *imps, const char **types,
                              uint32_t count) {
    for (uint32_t i = 0; i < count; i++) class_replaceMethod(cls, names[i], imps[i], types[i]);
}

void _objc_flush_caches(Class cls) {
    classes_lock();
    if (cls) {
        class_realize_locked(cls);
        cache_forget(cls, NULL);
        cache_forget(class_meta(cls), NULL);
    }
    for (Class root = cls ? Nil : first_root_class; root; root = class_rw(root)->next_sibling)
        cache_forget(root, NULL);
    classes_unlock();
}

objc_imp_cache_entry *class_copyImpCache(Class cls, int *count) {
    classes_lock();
    class_realize_locked(cls);
    size_t length = 0, position = 0;
    while (cache_next(cls, &position)) length++;
    objc_imp_cache_entry *entries = length ? memory_zeroed((length + 1) * sizeof *entries) : NULL;
    position = 0;
    for (size_t i = 0; i < length; i++) {
        Method method = cache_next(cls, &position)->method;
        entries[i] = (objc_imp_cache_entry){method->name, method_imp(method)};
    }
    classes_unlock();
    if (count) *count = (int)length;
    return entries;
}
