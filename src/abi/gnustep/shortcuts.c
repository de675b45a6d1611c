// Which messages the runtime may skip. Root classes come from outside here, so they opt in.
//
// A class's own -retain, -release and -autorelease are trusted to be the runtime's if it also has
// its own -_ARCCompliantRetainRelease, and likewise +alloc, +allocWithZone: and -init given
// +_TrivialAllocInit. base.c vouches for those of a Base that predates that marker. Trust in an
// inherited method is inherited. Runs under the class lock.
#include "gnustep.h"
#include "model/members.h"
#include "model/overrides.h"
#include "model/selector.h"

enum {
    RETAIN = 1 << 0,
    RELEASE = 1 << 1,
    AUTORELEASE = 1 << 2,
    ALLOC = 1 << 3,
    ALLOC_WITH_ZONE = 1 << 4,
    INIT = 1 << 5,
    LIBRARY_ALLOC = 1 << 6,
    COUNTING = RETAIN | RELEASE | AUTORELEASE,
    ALLOCATING = ALLOC | ALLOC_WITH_ZONE,
};

// A class that is being built has no metaclass record at first.
static bool has_marker(struct class_rw *rw, const char *name) {
    const char *key = selector_find(name);
    return rw && key && members_own_method(rw, key);
}

bool shortcuts_has_trivial_alloc_init(Class cls) {
    return has_marker(class_rw(class_meta(cls)), "_TrivialAllocInit");
}

static unsigned own_methods(struct class_rw *rw) {
    static const char *const keys[] = {known_keys.retain,        known_keys.release,
                                       known_keys.autorelease,   known_keys.alloc,
                                       known_keys.allocWithZone, known_keys.init};
    unsigned own = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (rw->overridden & overrides_group_of(keys[i]) && members_own_method(rw, keys[i]))
            own |= 1U << i;
    return own;
}

static unsigned trusted_methods(Class cls) {
    struct class_rw *rw = class_rw(cls);
    bool is_root = !rw->nonmeta->superclass;
    unsigned own = own_methods(rw),
             trusted = (is_root ? COUNTING : cls->superclass->trusted) & ~own;
    if (own & COUNTING && has_marker(rw, "_ARCCompliantRetainRelease")) trusted |= own & COUNTING;
    if ((own || is_root) && shortcuts_has_trivial_alloc_init(rw->nonmeta))
        trusted |= (is_root ? ~0U : own) & (ALLOCATING | INIT);
    if (rw->vouched & ~rw->overridden & GROUP_INIT) trusted |= INIT;
    if (rw->vouched & GROUP_AWZ) trusted |= LIBRARY_ALLOC;
    if (rw->overridden & GROUP_AWZ) trusted &= ~LIBRARY_ALLOC;
    // A class object has no count, whatever methods it has.
    return rw->own_flags & CLASS_META ? trusted | COUNTING : trusted;
}

unsigned shortcuts_custom_groups(Class cls) {
    unsigned trusted = cls->trusted = trusted_methods(cls);
    return GROUP_CORE | GROUP_DEALLOC | (~trusted & COUNTING ? GROUP_RR : 0) |
           (~trusted & ALLOCATING ? GROUP_AWZ : 0) | (~trusted & INIT ? GROUP_INIT : 0) |
           (~trusted & LIBRARY_ALLOC ? GROUP_LIBRARY_AWZ : 0);
}
