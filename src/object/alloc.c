// The entry points of allocation.
#include "object/alloc.h"

#include "dispatch/initialize.h"

SLOW id alloc_after_initialize(Class cls, bool with_zone) {
    class_initialize(cls);
    return hasCustomAWZ(cls) ? send_alloc(cls, with_zone) : _objc_rootAllocWithZone(cls, NULL);
}

SLOW id alloc_init_slowly(Class cls) {
    id object = callAlloc(cls, false, false);
    if (!ABI_SENDS_FIRST_ALLOC && has_isa(object) &&
        class_flags(isa_class_of(object)) & CLASS_DEFAULT_INIT)
        return object;
    return send_message(object, selectors.init);
}

ENTRY(id, objc_alloc, (Class cls), (cls)) {
    PROBE_CALL(cls);
    return callAlloc(cls, true, false);
}

id objc_allocWithZone(Class cls) {
    PROBE_CALL(cls);
    return callAlloc(cls, true, true);
}

ENTRY(id, objc_alloc_init, (Class cls), (cls)) {
    PROBE_CALL(cls);
    return likely(cls) ? alloc_init(cls) : nil;
}

id objc_opt_new(Class cls) {
    PROBE_CALL(cls);
    if (cls && class_flags(class_meta(cls)) & CLASS_DEFAULT_CORE) return alloc_init(cls);
    return send_message((id)cls, selectors.new_);
}

id _objc_rootAlloc(Class cls) {
    PROBE_CALL(cls);
    return callAlloc(cls, false, true);
}

id _objc_rootAllocWithZone(Class cls, [[maybe_unused]] objc_zone_t zone) {
    PROBE_CALL(cls);
    return create_instance(cls, 0, CREATE_AS_ALLOC);
}

id _objc_rootInit(id object) {
    PROBE_CALL(object);
    return object;
}

HOT id objcore_allocWithExtraBytes(Class cls, size_t extra_bytes) {
    PROBE_CALL(cls);
    return cls ? create_instance(cls, extra_bytes, CREATE_AS_ALLOC) : nil;
}

ENTRY(id, class_createInstance, (Class cls, size_t extra_bytes), (cls, extra_bytes)) {
    PROBE_CALL(cls);
    return cls ? create_instance(cls, extra_bytes, CREATE_CONSTRUCTS | CREATE_FOR_CALLER) : nil;
}

id class_createInstanceFromZone(Class cls, size_t extra_bytes, void *zone) {
    PROBE_CALL(cls);
    const unsigned how = CREATE_CONSTRUCTS | CREATE_FOR_CALLER;
    return cls ? _class_createInstanceFromZone(cls, extra_bytes, zone, how) : nil;
}

unsigned class_createInstances(Class cls, size_t extra_bytes, id *results, unsigned wanted) {
    unsigned made = 0;
    while (wanted--) {
        id object = class_createInstance(cls, extra_bytes);
        if (object) results[made++] = object;
    }
    return made;
}
