// Methods of a single object. It gets a hidden subclass to hold them, which object_getClass skips.
//
// A keeper, associated with the object, owns that class and destroys it when the object goes.
#include "base/fatal.h"
#include "dispatch/initialize.h"
#include "gnustep.h"
#include "model/class_pair.h"
#include "model/selector.h"
#include "object/weak.h"

#include <gnustep/objc/objc-gnustep.h>
#include <objc/objc-internal.h>
#include <objc/objc-sync.h>
#include <pthread.h>

struct keeper {
    Class isa;
    id object;
    Class hidden;
    id prototype; // retained: `hidden` descends from its hidden class
    id earlier;   // retained: a keeper whose class object_setClass displaced, which clones may use
};

static Class keeper_class;
static pthread_once_t keeper_class_once = PTHREAD_ONCE_INIT;

static void keeper_dealloc(struct keeper *keeper) {
    // A weak load looks at the object's class, so none may be under way.
    weak_zero_references(keeper->object);
    if (isa_class_of(keeper->object) == keeper->hidden)
        object_setClass(keeper->object, object_getClass(keeper->object));
    class_pair_destroy(keeper->hidden);
    objc_release(keeper->earlier);
    objc_release(keeper->prototype);
    object_dispose((id)keeper);
}

static void make_keeper_class(void) {
    keeper_class = class_pair_build(NULL, Nil, "_HiddenClassKeeper", 0, CLASS_HIDDEN);
    class_addMethod(keeper_class, selectors.dealloc, (IMP)keeper_dealloc, "v16@0:8");
    class_pair_register(keeper_class);
}

static struct keeper *keeper_of(id object) {
    return (struct keeper *)objc_getAssociatedObject(object, &keeper_class);
}

static void do_nothing(void) {}

static Class hide(id object, Class superclass, id prototype) {
    pthread_once(&keeper_class_once, make_keeper_class);
    Class hidden = class_pair_build(NULL, superclass, class_getName(superclass), 0, CLASS_HIDDEN);
    struct keeper *keeper = (void *)class_createInstance(keeper_class, sizeof *keeper);
    if (!hidden || !keeper)
        fatal("cannot give an instance of %s methods of its own", class_getName(superclass));
    // Otherwise the superclass's +initialize would run again for each object.
    class_addMethod(class_meta(hidden), selectors.initialize, do_nothing, "v16@0:8");
    class_pair_register(hidden);
    keeper->object = object;
    keeper->hidden = hidden;
    keeper->prototype = objc_retain(prototype);
    keeper->earlier = objc_retain((id)keeper_of(object));
    objc_setAssociatedObject(object, &keeper_class, (id)keeper,
                             OBJC_ASSOCIATION_RETAIN_NONATOMIC | _OBJC_ASSOCIATION_SYSTEM_OBJECT);
    objc_release((id)keeper);
    object_setClass(object, hidden);
    return hidden;
}

// The class for methods that only this object has. For a class object that is its metaclass.
static Class own_class(id object) {
    if (!has_isa(object)) return Nil;
    class_initialize(isa_class_of(object));
    if (class_flags(isa_class_of(object)) & CLASS_META) return isa_class_of(object);
    id monitor = (id)((char *)object + 1); // not the object's own, which the program may hold
    objc_sync_enter(monitor);
    struct keeper *keeper = keeper_of(object);
    Class cls = isa_class_of(object);
    if (!keeper || keeper->hidden != cls) cls = hide(object, cls, nil);
    objc_sync_exit(monitor);
    return cls;
}

BOOL object_addMethod_np(id object, SEL name, IMP imp, const char *types) {
    return class_addMethod(own_class(object), name, imp, types);
}

IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char *types) {
    return class_replaceMethod(own_class(object), name, imp, types);
}

id object_clone_np(id object) {
    if (!has_isa(object) || object_isClass(object)) return nil;
    Class inherited = own_class(object);
    id clone = class_createInstance(object_getClass(object), 0);
    if (clone) hide(clone, inherited, object);
    return clone;
}

id object_getPrototype_np(id object) {
    struct keeper *keeper = has_isa(object) ? keeper_of(object) : NULL;
    return keeper ? keeper->prototype : nil;
}

id hidden_inherited_association(id object, const void *key) {
    return key == &keeper_class ? nil
                                : objc_getAssociatedObject(object_getPrototype_np(object), key);
}
