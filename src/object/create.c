// The general way to make an instance: any size, either isa, C++ constructors, and failure.
#include "base/fatal.h"
#include "object/alloc.h"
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

id objc_constructInstance(Class cls, void *bytes) {
    if (!cls || !bytes) return nil;
    class_realized(cls);
    uint32_t flags = class_flags(cls);
    initIsa(bytes, cls, canAllocNonpointer(cls), flags & CLASS_DESTRUCTS);
    return !(flags & CLASS_CONSTRUCTS) || construct(bytes, cls, false) ? bytes : nil;
}
