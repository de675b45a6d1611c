// The NSKVONotifying_ subclasses. All their setters are one entry point, which goes through the
// libffi closure of the setter's signature and so serves every type of value.
//
// The lock is @synchronized on the original class. Subclasses are never disposed of.
#import "messaging/key_value.h"
#import "messaging/signature.h"

static const char prefix[] = "NSKVONotifying_";

void notifying_entry(void);

static Class notifying_ancestor(Class cls) {
    while (cls && strncmp(class_getName(cls), prefix, sizeof prefix - 1) != 0)
        cls = class_getSuperclass(cls);
    return cls;
}

// The class whose setter does the work, even if another thread has just ended the observation.
static Class original_class(id object) {
    Class cls = object_getClass(object), notifying = notifying_ancestor(cls);
    return notifying ? class_getSuperclass(notifying) : cls;
}

static Class report_original_class(id self, SEL _cmd) { return original_class(self); }

static BOOL report_notifying(id self, SEL _cmd) { return YES; }

static Class subclass_of(Class original) {
    const char *name =
        [NSString stringWithFormat:@"%s%s", prefix, class_getName(original)].UTF8String;
    Class cls = objc_lookUpClass(name);
    if (cls && class_getSuperclass(cls) == original) return cls;
    if (!(cls = objc_allocateClassPair(original, name, 0)))
        raise_exception(NSInternalInconsistencyException, @"*** another class is named %s", name);
    class_addMethod(cls, @selector(class), (IMP)(Code)report_original_class, "#16@0:8");
    class_addMethod(cls, sel_registerName("_isKVOA"), (IMP)(Code)report_notifying, "c16@0:8");
    objc_registerClassPair(cls);
    return cls;
}

void notifying_begin(id object, NSString *key) {
    // Constants, tagged pointers and the concrete collections have no setters, and must stay put.
    Method setter = object_isClass(object) ? NULL : key_setter(object, key);
    if (!setter || ![[object class] automaticallyNotifiesObserversForKey:key]) return;
    Class original = original_class(object);
    SEL selector = method_getName(setter);
    const char *types = method_getTypeEncoding(setter);
    if ([NSMethodSignature signatureWithObjCTypes:types]->_signature.plan.returns_in_memory) return;
    @synchronized(original) {
        Class cls = subclass_of(original);
        // The class remembers each setter's key, under the selector.
        if (!objc_getAssociatedObject(cls, selector))
            objc_setAssociatedObject(cls, selector, key, OBJC_ASSOCIATION_COPY);
        class_addMethod(cls, selector, (IMP)notifying_entry, types);
        if (object_getClass(object) == original) object_setClass(object, cls);
    }
}

void notifying_end(id object) {
    Class cls = object_getClass(object);
    if (cls == notifying_ancestor(cls)) object_setClass(object, class_getSuperclass(cls));
}

Destination notifying_choose(Call *message);
Destination notifying_choose(Call *message) {
    Method setter = class_getInstanceMethod(original_class(message->receiver), message->selector);
    const Signature *signature =
        &[NSMethodSignature signatureWithObjCTypes:method_getTypeEncoding(setter)]->_signature;
    return passing_destination(signature, &signature->setter_closure);
}

void notifying_set(ffi_cif *cif, void *result, void **arguments, void *closure) {
    const Signature *signature = (void *)((char *)cif - offsetof(Signature, cif));
    id object = *(id *)arguments[0];
    SEL selector = *(SEL *)arguments[1];
    Class cls = notifying_ancestor(object_getClass(object));
    Code setter = (Code)class_getMethodImplementation(original_class(object), selector);
    NSString *key = cls ? objc_getAssociatedObject(cls, selector) : nil;
    observing_change(object, key, ^{
        passing_call(signature, setter, result, arguments);
    });
}
