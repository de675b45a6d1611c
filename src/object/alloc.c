#include "object/alloc.h"

#include "base/fatal.h"
#include "dispatch/initialize.h"
#include "object/dealloc.h"

static id default_bad_alloc_handler(Class cls) {
    fatal("attempt to allocate object of class '%s' failed: out of memory, or a C++ ivar could not "
          "be constructed",
          class_realized(cls)->name);
}

static id (*_Atomic bad_alloc_handler)(Class) = default_bad_alloc_handler;

void _objc_setBadAllocHandler(id (*handler)(Class)) {
    bad_alloc_handler = handler ? handler : default_bad_alloc_handler;
}

static COLD id _objc_callBadAllocHandler(Class cls) {
    PROBE_CALL(cls);
    return bad_alloc_handler(cls);
}

struct construction {
    id object;   // nil once it is complete
    Class built; // the lowest class whose ivars are
    bool owns_memory;
};

// Runs when a constructor fails or throws.
static void undo_construction(struct construction *construction) {
    if (!construction->object) return;
    object_destruct_from(construction->object, construction->built);
    if (construction->owns_memory) object_free_memory(construction->object);
}

static bool object_cxxConstructFromClass(struct construction *construction, Class cls) {
    Class above = class_super(cls);
    if (above && class_flags(above) & CLASS_CONSTRUCTS &&
        !object_cxxConstructFromClass(construction, above))
        return false;
    construction->built = above;
    Method method = class_rw(cls)->cxx_construct;
    if (!method) return true;
    PROBE_CALL(cls);
    return ((id(*)(id, SEL))method_imp(method))(construction->object, selectors.cxx_construct);
}

static SLOW bool construct(id object, Class cls, bool owns_memory) {
    CLEANUP(undo_construction) struct construction construction = {object, Nil, owns_memory};
    if (!object_cxxConstructFromClass(&construction, cls)) return false;
    construction.object = nil;
    return true;
}

static void *obtain_memory(Class cls, size_t size, bool from_system) {
    size_t alignment = class_rw(cls)->alignment;
    if (alignment < SLOT_ALIGNMENT) alignment = SLOT_ALIGNMENT;
    if (size > PTRDIFF_MAX) return NULL;
    size = round_up(size, alignment);
    void *memory = (from_system ? heap_allocate_from_system : heap_allocate)(size, alignment);
    if (memory) PROBE(PROBE_MEMORY, memory, size, cls);
    return memory;
}

SLOW id _class_createInstanceFromZone(Class cls, size_t extra_bytes, void *zone, unsigned how) {
    PROBE_CALL(cls);
    class_realized(cls);
    uint32_t flags = class_flags(cls);
    bool is_packed = canAllocNonpointer(cls) && !zone;
    PROBE(PROBE_ISA_DECISION, cls, is_packed, 0);
    size_t size = instanceSize(cls, extra_bytes);
    id object = obtain_memory(cls, size, zone || how & CREATE_IN_SYSTEM_MEMORY);
    if (likely(object)) {
        if (is_packed) {
            initInstanceIsa(object, cls, flags & CLASS_DESTRUCTS);
        } else {
            // The caller may have freed an earlier object at this address without destroying it.
            if (!range_contains(object)) state_discard(object);
            initIsa(object, cls, false, false);
        }
        bool constructs = how & CREATE_CONSTRUCTS && flags & CLASS_CONSTRUCTS;
        if (likely(!constructs) || construct(object, cls, true)) return object;
    }
    return how & CREATE_REPORTS_FAILURE ? _objc_callBadAllocHandler(cls) : nil;
}

SLOW id alloc_after_initialize(Class cls, bool with_zone) {
    class_initialize(cls);
    return hasCustomAWZ(cls) ? send_alloc(cls, with_zone) : _objc_rootAllocWithZone(cls, NULL);
}

SLOW id alloc_init_slowly(Class cls) {
    id object = objc_alloc(cls);
    if (!ABI_SENDS_FIRST_ALLOC && has_isa(object) &&
        class_flags(isa_class_of(object)) & CLASS_DEFAULT_INIT)
        return object;
    return send_message(object, selectors.init);
}

HOT id objc_alloc(Class cls) {
    PROBE_CALL(cls);
    return callAlloc(cls, true, false);
}

id objc_allocWithZone(Class cls) {
    PROBE_CALL(cls);
    return callAlloc(cls, true, true);
}

HOT id objc_alloc_init(Class cls) {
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

id _objc_rootAllocWithZone(Class cls, objc_zone_t zone) {
    PROBE_CALL(cls);
    (void)zone;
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

HOT id class_createInstance(Class cls, size_t extra_bytes) {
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

id objc_constructInstance(Class cls, void *bytes) {
    if (!cls || !bytes) return nil;
    class_realized(cls);
    uint32_t flags = class_flags(cls);
    initIsa(bytes, cls, canAllocNonpointer(cls), flags & CLASS_DESTRUCTS);
    return !(flags & CLASS_CONSTRUCTS) || construct(bytes, cls, false) ? bytes : nil;
}
