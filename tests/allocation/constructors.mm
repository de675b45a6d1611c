// C++ ivars: the order in which they are built, and what happens when building or allocating fails.
// run:
// run: OBJC_SYSTEM_HEAP=YES
// run: OBJC_DISABLE_NONPOINTER_ISA=YES
// run: failed-constructor
// status: abort
// stderr: {{Middle|Leaf}}
// run(native !system-heap): exhausted
// status(native !system-heap): abort
// stderr(native !system-heap): Huge
#include "test.h"
#include <sys/resource.h>

static char thrower;
static void *last_member;

template <char name> struct Member {
    long filler;
    Member() {
        if (thrower == name) throw name;
        if (name == 'b') last_member = this;
        note("+%c", name);
    }
    ~Member() { note("-%c", name); }
};

@interface Base : NSObject {
    Member<'b'> base;
}
@end
@implementation Base
- (id)init {
    note("init");
    return [super init];
}
- (void)dealloc {
    note("dealloc");
    [super dealloc];
}
@end

@interface Gap : Base
@end
@implementation Gap
@end

@interface Middle : Gap {
    Member<'m'> middle;
}
@end
@implementation Middle
@end

@interface Leaf : Middle {
    Member<'l'> leaf;
}
@end
@implementation Leaf
@end

static Class refuser;
static IMP constructors[2];
static id substitute;

static id handler(Class cls) {
    note("handler");
    return substitute;
}

template <int index> static id refusing_constructor(id self, SEL selector) {
    CHECK(object_getClass(self) == objc_getClass("Leaf") && _objc_rootRetainCount(self) == 1); // A7
    if (refuser == objc_getClass(index ? "Leaf" : "Middle")) return nil;
    return ((id(*)(id, SEL))constructors[index])(self, selector);
}

static void install_refusers() {
    SEL construct = sel_registerName(".cxx_construct");
    constructors[0] =
        class_replaceMethod([Middle class], construct, (IMP)refusing_constructor<0>, "");
    constructors[1] =
        class_replaceMethod([Leaf class], construct, (IMP)refusing_constructor<1>, "");
}

// A28
static void order() {
    for (int round = 0; round < 2; round++) {
        [[[Leaf alloc] init] release];
        CHECK_NOTES("+b +m +l init dealloc -l -m -b");
    }
    [[Gap new] release];
    CHECK_NOTES("+b init dealloc -b");
}

/// A leaked object would give every attempt a new address.
static void check_freed(void (*attempt)()) {
    void *seen[200];
    bool reused = false;
    for (int i = 0; i < 200; i++) {
        attempt();
        seen[i] = last_member;
        for (int j = 0; j < i; j++) reused |= seen[j] == seen[i];
    }
    // A sanitizer holds freed memory back, and looks for the leak itself.
    CHECK(reused || has_feature("system-heap"));
}

// A29, A31, A32
static void refusals() {
    refuser = [Leaf class];
    check_freed([] {
        CHECK([Leaf new] == nil);
        CHECK_NOTES("+b +m -m -b handler");
    });
    CHECK(class_createInstance([Leaf class], 0) == nil);
    CHECK_NOTES("+b +m -m -b");

    alignas(16) char buffer[64] = {};
    CHECK(objc_constructInstance([Leaf class], buffer) == nil);
    CHECK_NOTES("+b +m -m -b");

    refuser = [Middle class];
    substitute = [NSObject new];
    CHECK([Leaf alloc] == substitute);
    CHECK_NOTES("+b -b handler");
    refuser = Nil;
}

// A30
static void exceptions() {
    thrower = 'l';
    check_freed([] {
        try {
            [Leaf new];
        } catch (char name) {
            note("caught-%c", name);
        }
        CHECK_NOTES("+b +m -m -b caught-l");
    });
    thrower = 0;
}

static Class huge_class() {
    Class cls = objc_allocateClassPair([NSObject class], "Huge", 0);
    CHECK(class_addIvar(cls, "bytes", 3UL << 29, 0, "?"));
    objc_registerClassPair(cls);
    return cls;
}

/// Runs out of address space. An emulator or a sanitizer does not allow that.
static bool limit_memory() {
    rlimit limit = {1UL << 30, 1UL << 30};
    return has_feature("native") && !has_feature("system-heap") && !setrlimit(RLIMIT_AS, &limit);
}

// A31
static void exhaustion() {
    CHECK(class_createInstance([Base class], SIZE_MAX) == nil);
    CHECK(class_createInstance([Base class], SIZE_MAX - 20) == nil);
    CHECK_NOTES("");
    Class huge = huge_class();
    if (!limit_memory()) return;
    CHECK(class_createInstance(huge, 0) == nil);
    CHECK_NOTES("");
    CHECK([huge alloc] == substitute && [huge allocWithZone:nil] == substitute);
    CHECK([[huge alloc] init] == substitute && [huge new] == substitute);
    CHECK_NOTES("handler handler handler handler");
}

int main(int argc, char **argv) {
    order();
    install_refusers();
    if (chosen(argv, "failed-constructor")) {
        refuser = [Middle class];
        [Leaf alloc];
    }
    if (chosen(argv, "exhausted")) {
        Class huge = huge_class();
        limit_memory();
        [huge alloc];
    }
    _objc_setBadAllocHandler(handler);
    refusals();
    exceptions();
    exhaustion();
}
