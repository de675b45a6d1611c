// The tree of realized classes, and the flags that each derives from those above it.
#include "model/class.h"

#include "base/memory.h"
#include "base/options.h"
#include "base/probe.h"
#include "heap/heap.h"
#include "model/cache.h"
#include "model/overrides.h"

static_assert(offsetof(struct objc_class, superclass) == ABI_CLASS_SUPERCLASS_OFFSET, "assembly");
static_assert(offsetof(struct objc_class, cache) == ABI_CLASS_CACHE_OFFSET, "assembly");
static_assert(offsetof(struct objc_class, flags) == ABI_CLASS_FLAGS_OFFSET, "assembly");

// A metaclass's version once told which optional lists its record has. Old code still compares it.
enum { METACLASS_VERSION = 7 };

lock_t class_lock;
Class first_root_class;

static struct class_rw freed_rw = {.name = "(deallocated object)", .nonmeta = &freed_class};
struct objc_class freed_class = {
    .isa = &freed_class, .cache = &empty_cache.table, .flags = CLASS_REALIZED, .bits = &freed_rw};

static Class *head_of_siblings(Class superclass) {
    return superclass ? &class_rw(superclass)->first_subclass : &first_root_class;
}

void class_link(Class cls, Class superclass) {
    struct class_rw *rw = class_rw(cls);
    Class *head = head_of_siblings(superclass);
    if (cls->superclass != superclass)
        __atomic_store_n(&cls->superclass, superclass, __ATOMIC_RELEASE);
    rw->previous_sibling = Nil;
    rw->next_sibling = *head;
    if (*head) class_rw(*head)->previous_sibling = cls;
    *head = cls;
}

void class_unlink(Class cls) {
    struct class_rw *rw = class_rw(cls);
    if (rw->next_sibling) class_rw(rw->next_sibling)->previous_sibling = rw->previous_sibling;
    if (rw->previous_sibling)
        class_rw(rw->previous_sibling)->next_sibling = rw->next_sibling;
    else
        *head_of_siblings(cls->superclass) = rw->next_sibling;
}

void class_install(Class cls, struct class_rw *rw, Class superclass) {
    if (superclass && class_rw(superclass)->alignment > rw->alignment)
        rw->alignment = class_rw(superclass)->alignment;
    if (rw->own_flags & CLASS_META) rw->version = METACLASS_VERSION;
    if (!cls->cache) cls->cache = &empty_cache.table;
    cls->bits = rw;
    class_link(cls, superclass);
    class_refresh(cls);
}

Class class_next_descendant(Class top, Class cls) {
    if (class_rw(cls)->first_subclass) return class_rw(cls)->first_subclass;
    for (; cls != top; cls = cls->superclass)
        if (class_rw(cls)->next_sibling) return class_rw(cls)->next_sibling;
    return Nil;
}

static uint32_t allocation_flags(const struct class_rw *rw, uint32_t flags) {
    size_t size = round_up(rw->instance_size, sizeof(void *));
    if (size < sizeof(void *)) size = sizeof(void *); // a root class need not declare its isa
    if (size + 8 <= CLASS_SIZE_MASK) flags |= size + 8;
    if (!ABI_PACKS_ISA || options.disable_nonpointer_isa || flags & CLASS_META)
        flags |= CLASS_RAW_ISA;

    bool has_usual_isa = !ABI_PACKS_ISA || !(flags & CLASS_RAW_ISA);
    if (has_usual_isa && !(flags & CLASS_CONSTRUCTS) && size <= HEAP_LARGEST_DIRECT &&
        rw->alignment <= SLOT_ALIGNMENT)
        flags |= CLASS_PLAIN_ALLOC;
    return flags;
}

static uint32_t shortcut_flags(const struct class_rw *rw, uint32_t flags) {
    flags |= CLASS_INITIALIZED | (ALL_GROUPS & ~rw->custom) << CLASS_DEFAULT_SHIFT;
    if (EVERY_SEND_IS_MADE)
        flags &= ~(CLASS_DEFAULT_INIT | CLASS_DEFAULT_DEALLOC | CLASS_DEFAULT_LIBRARY_AWZ);
    if (flags & CLASS_INITIATES_DEALLOC) flags &= ~CLASS_DEFAULT_DEALLOC;
    // TSan learns that +initialize came first only from a lookup.
    if (sanitizer_watches_threads())
        return flags & ~(CLASS_DEFAULT_AWZ | CLASS_DEFAULT_LIBRARY_AWZ | CLASS_DEFAULT_CORE);

    const uint32_t needed = CLASS_DEFAULT_RR | CLASS_DEFAULT_DEALLOC;
    if ((flags & needed) == needed && !options.zombies)
        flags |= flags & CLASS_DESTRUCTS ? CLASS_DESTRUCTS_DIRECTLY : CLASS_FREES_DIRECTLY;
    return flags;
}

void class_refresh(Class cls) {
    const uint32_t inherited =
        CLASS_RAW_ISA | CLASS_CONSTRUCTS | CLASS_DESTRUCTS | CLASS_INITIATES_DEALLOC;
    struct class_rw *rw = class_rw(cls);
    uint32_t flags = CLASS_REALIZED | rw->own_flags;
    if (cls->superclass) flags |= class_flags(cls->superclass) & inherited;
    if (flags & CLASS_META) flags |= CLASS_IMMORTAL;
    if (rw->cxx_construct) flags |= CLASS_CONSTRUCTS;
    if (rw->cxx_destruct) flags |= CLASS_DESTRUCTS;
    overrides_inherit(cls);

    flags = allocation_flags(rw, flags);
    if (rw->initialization == INITIALIZED) flags = shortcut_flags(rw, flags);
    if (ABI_COUNTS_BEFORE_INITIALIZE && !(rw->custom & GROUP_RR)) flags |= CLASS_DEFAULT_RR;
    reader_class_changed(cls, rw);
    atomic_store_explicit(&cls->flags, flags, memory_order_release);
}

void class_refresh_descendants(Class top) {
    FOR_EACH_DESCENDANT (cls, top) class_refresh(cls);
}
