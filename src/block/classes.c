// Blocks as objects. Their three classes live in the arrays whose addresses compiled code uses as
// an isa, even where another blocks runtime has supplied those arrays.
#include "abi.h"
#include "base/fatal.h"
#include "block/block.h"
#include "model/class_pair.h"
#include "model/selector.h"

#include <objc/objc-internal.h>

void *_NSConcreteStackBlock[32], *_NSConcreteMallocBlock[32], *_NSConcreteGlobalBlock[32];
Class block_base_class;

// The methods go through the public names, which is how they reach another runtime if that
// prevails.
static BOOL retain_weak_reference(id self) { return _Block_tryRetain(self); }
static BOOL allows_weak_reference(id self) { return !_Block_isDeallocating(self); }

static id keep(id self) { return self; }

// GNUstep programs count on a -retain of their own moving a stack block to the heap, while ARC
// counts on objc_retain doing nothing to one. Only the latter uses the runtime's own selector
// record; under Apple's ABI there is no other.
static id retain(id self, SEL selector) {
    return selector == selectors.retain ? self : _Block_copy(self);
}

static size_t retain_count(id self) { return block_reference_count(self); }

static void add(Class cls, const char *name, void *code, const char *types) {
    class_addMethod(cls, sel_registerName(name), (IMP)code, types);
}

static Class make_class(void *storage, Class superclass, const char *name) {
    Class cls = class_pair_build(storage, superclass, name, 0, CLASS_RAW_ISA);
    class_pair_register(cls);
    return cls;
}

// Which runtime has the public names shows in how a copy is counted: only we spill past the flags.
static bool another_runtime_prevails(void) {
    struct Block_layout probe = {.flags = BLOCK_NEEDS_FREE | (BLOCK_REFCOUNT_MASK - 2)};
    void *(*volatile prevailing_copy)(const void *) = _Block_copy;
    prevailing_copy(&probe);
    return probe.reserved == 0;
}

struct retain_callbacks {
    size_t size;
    id (*retain)(id);
    void (*release)(id);
    void *(*destruct)(id);
};

// libdispatch's blocks runtime has this; Debian's older libBlocksRuntime does not.
__attribute__((weak, visibility("default"))) void _Block_use_RR2(const struct retain_callbacks *);

static void teach_other_runtime(void) {
    static const struct retain_callbacks callbacks = {sizeof callbacks, objc_retain, objc_release,
                                                      objc_destructInstance};
    if (_Block_use_RR2) return _Block_use_RR2(&callbacks);
    warn("another blocks runtime, which knows nothing of objects, precedes this one: blocks will "
         "not retain what they capture without ARC, nor clear weak references. Put -lBlocksRuntime "
         "after the Objective-C runtime, or drop it");
}

void block_start(void) {
    static const char *const names[] = {ABI_BLOCK_CLASS_NAMES};
    Class base = block_base_class = make_class(NULL, objc_lookUpClass("NSObject"), names[0]);
    add(base, "copy", _Block_copy, "@16@0:8");
    add(base, "copyWithZone:", _Block_copy, "@24@0:8^v16");
    add(base, "retain", retain, "@16@0:8");
    add(base, "release", _Block_release, "Vv16@0:8");
    add(base, "autorelease", keep, "@16@0:8");
    add(base, "retainCount", retain_count, "Q16@0:8");
    add(base, "retainWeakReference", retain_weak_reference, "c16@0:8");
    add(base, "allowsWeakReference", allows_weak_reference, "c16@0:8");

    make_class(_NSConcreteStackBlock, base, names[1]);
    Class heap = make_class(_NSConcreteMallocBlock, base, names[2]);
    add(heap, "retain", _Block_copy, "@16@0:8");
    add(heap, "autorelease", _objc_rootAutorelease, "@16@0:8");
    make_class(_NSConcreteGlobalBlock, base, names[3]);
    if (another_runtime_prevails()) teach_other_runtime();
}
