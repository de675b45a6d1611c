// What the helpers for gdb and lldb need of the runtime.
#define OBJCORE_DEFINES_INSPECT_CALLS
#include <objc/objc-inspect.h>

#include "dispatch/lookup.h"

#include <objc/objc-abi.h>
#include <stdio.h>
#include <stdlib.h>

#define OFFSET(type, member) {#type "." #member, offsetof(struct type, member)}

static const struct objc_debug_constant constants[] = {
    {"isa_mask", ABI_PACKS_ISA ? ISA_MASK : ~0UL},
    {"tag_mask", ABI_TAG_MASK},
    {"tag_index_mask", ABI_TAG_INDEX_MASK},
    {"tagged_classes", (uintptr_t)&tagged_classes},
    {"tagged_extended_classes", (uintptr_t)&tagged_extended_classes},
    {"tagged_extended_index", (uintptr_t)&tagged_extended_index},
    {"selector_is_key", ABI_SELECTOR_IS_KEY},
    {"class_realized", CLASS_REALIZED},
    {"class_meta", CLASS_META},
    {"bucket_size", sizeof(struct bucket)},
    {"bucket_no_method", BUCKET_NO_METHOD},
    OFFSET(objc_class, superclass),
    OFFSET(objc_class, cache),
    OFFSET(objc_class, flags),
    OFFSET(objc_class, bits),
    OFFSET(class_rw, name),
    OFFSET(class_rw, ivars),
    OFFSET(span, next),
    OFFSET(span, first),
    OFFSET(span, count),
    OFFSET(span, stride),
    OFFSET(objc_ivar, name),
    OFFSET(objc_ivar, type),
    OFFSET(objc_ivar, offset),
    OFFSET(objc_ivar, size),
    OFFSET(objc_method, imp),
    OFFSET(objc_method, types),
    OFFSET(method_cache, mask),
    OFFSET(method_cache, buckets),
    OFFSET(bucket, method),
    {0},
};

const struct objc_debug_constant *const objc_debug_constants = constants;

static id ask(id object, const char *name) {
    SEL selector = sel_registerName(name);
    return object && class_respondsToSelector(class_of(object), selector)
               ? send_message(object, selector)
               : nil;
}

const char *objc_describeForDebugger(void *object) {
    static char *text;
    Class cls = class_of(object);
    if (!cls) return object ? "(not an object)" : "nil";
    if (cls == &freed_class) return "(a deallocated object)";
    free(text);
    text = NULL; // the debugger may abandon this call, if the description crashes
    void *pool = objc_autoreleasePoolPush();
    id description = ask(object, "debugDescription");
    const char *bytes =
        (const char *)ask(description ? description : ask(object, "description"), "UTF8String");
    if (!bytes && class_isMetaClass(cls)) bytes = class_getName(cls);
    int length = bytes ? asprintf(&text, "%s", bytes)
                       : asprintf(&text, "<%s: %p>", class_getName(cls), object);
    objc_autoreleasePoolPop(pool);
    if (length < 0) text = NULL;
    return text ? text : "(out of memory)";
}
