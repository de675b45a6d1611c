// The order in which an object is taken apart.
// run:
// run: OBJC_DISABLE_NONPOINTER_ISA=YES
#include "test.h"

static id weak_slot;

template <char name> struct Member {
    ~Member() { note("~%c", name); }
};

@interface Value : NSObject
@end
@implementation Value
- (void)dealloc {
    note("association(slot %s)", weak_slot ? "set" : "nil");
    [super dealloc];
}
@end

@interface Base : NSObject {
    Member<'b'> base;
}
@end
@implementation Base
@end

@interface Leaf : Base {
    Member<'l'> leaf;
}
@end
@implementation Leaf
- (void)dealloc {
    note("dealloc");
    CHECK(objc_getAssociatedObject(self, &weak_slot) != nil);
    CHECK(weak_slot == self && objc_loadWeakRetained(&weak_slot) == nil);
    [super dealloc];
}
@end

static id decorate(id object) {
    id value = [Value new];
    objc_setAssociatedObject(object, &weak_slot, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
    objc_storeWeak(&weak_slot, object);
    for (int i = 0; i < 300; i++) [object retain];
    return object;
}

// A36, A37, B32, B36
static void last_release() {
    id object = decorate([Leaf new]);
    for (int i = 0; i < 300; i++) [object release];
    CHECK_NOTES("");
    [object release];
    CHECK_NOTES("dealloc ~l ~b association(slot set)");
    CHECK(weak_slot == nil);
}

// A37: the memory stays, and its next tenant inherits nothing.
static void in_place() {
    alignas(16) char buffer[32];
    for (int round = 0; round < 2; round++) {
        memset(buffer, 0, sizeof buffer);
        id object = objc_constructInstance([Leaf class], buffer);
        CHECK((void *)object == buffer && [object retainCount] == 1);
        CHECK(objc_getAssociatedObject(object, &weak_slot) == nil);
        CHECK(objc_destructInstance(decorate(object)) == buffer);
        CHECK_NOTES("~l ~b association(slot set)");
        CHECK(weak_slot == nil);
    }
}

// A36: memory is freed, with or without anything to take apart.
static void freed(Class cls) {
    id seen[2000];
    bool reused = false;
    for (int i = 0; i < 2000 && !reused; i++) {
        [seen[i] = [cls new] release];
        test_notes[0] = 0;
        for (int j = 0; j < i; j++) reused |= seen[j] == seen[i];
    }
    CHECK(reused || has_feature("system-heap"));
}

int main() {
    last_release();
    in_place();
    object_dispose(decorate([Leaf new]));
    CHECK_NOTES("~l ~b association(slot set)");
    freed([NSObject class]);
    freed([Base class]);
}
