// Reference counts: overrides, overflow, and what counts mean during dealloc.
// run:
// run: OBJC_DISABLE_BIASED_COUNTS=YES
// run: OBJC_SYSTEM_HEAP=YES
#include "test.h"

@interface Plain : NSObject
@end
@implementation Plain
- (void)dealloc {
    note("dealloc");
    [super dealloc];
}
@end

@interface Custom : Plain
@end
@implementation Custom
- (id)retain {
    note("retain");
    return [super retain];
}
- (oneway void)release {
    note("release");
    [super release];
}
- (id)autorelease {
    note("autorelease");
    return [super autorelease];
}
@end

static id late_retain(id self, SEL selector) {
    note("late");
    return _objc_rootRetain(self);
}

// B25
static void overrides(void) {
    id object = [Custom new], variable = nil;
    @autoreleasepool {
        objc_retainAutorelease(object);
        objc_storeStrong(&variable, object);
        objc_storeStrong(&variable, nil);
        CHECK_NOTES("retain autorelease retain release");
    }
    objc_release(object);
    CHECK_NOTES("release release dealloc");

    Class parent = objc_allocateClassPair([Plain class], "Parent", 0);
    objc_registerClassPair(parent);
    Class child = objc_allocateClassPair(parent, "Child", 0);
    objc_registerClassPair(child);
    object = [child new];
    objc_release(objc_retain(object));
    class_addMethod(parent, @selector(retain), (IMP)late_retain, "@@:");
    objc_release(objc_retain(object));
    objc_release(object);
    CHECK_NOTES("late dealloc");
}

// B26: a seeded walk back and forth across each point at which the count spills or borrows.
static void overflow(void) {
    id object = [Plain new];
    uint64_t seed = 26;
    size_t count = 1;
    for (int leg = 0; leg <= 300; leg++) {
        size_t goal = leg == 300 ? 1 : 1 + random_below(&seed, leg % 50 ? 700 : 70000);
        for (; count < goal; count++)
            leg % 2 ? (void)[object retain] : (void)_objc_rootTryRetain(object);
        for (; count > goal; count--) [object release];
        CHECK_EQ([object retainCount], count);
        CHECK_EQ(objc_isUniquelyReferenced(object), count == 1);
    }
    CHECK_NOTES("");
    [object release];
    CHECK_NOTES("dealloc");
}

@interface Restless : Plain
@end
@implementation Restless
// B27, B28
- (void)dealloc {
    CHECK(_objc_rootIsDeallocating(self) && !_objc_rootTryRetain(self));
    for (int i = 0; i < 300; i++) [self retain];
    CHECK_EQ([self retainCount], 0);
    for (int i = 0; i < 400; i++) [self release];
    [self autorelease];
    [super dealloc];
}
@end

static void during_dealloc(void) {
    id successor;
    @autoreleasepool {
        [[Restless new] release];
        CHECK_NOTES("dealloc");
        successor = [Restless new];
    }
    CHECK_NOTES("");
    [successor release];
    CHECK_NOTES("dealloc");
}

@interface Deferring : Plain
@end
@implementation Deferring
- (void)_objc_initiateDealloc {
    note("initiate");
}
@end

static void own_dealloc_step(void) {
    id object = [[Plain new] retain];
    CHECK(!_objc_rootReleaseWasZero(object) && _objc_rootReleaseWasZero(object));
    CHECK_NOTES("");
    [object dealloc];
    CHECK_NOTES("dealloc");

    object = [Deferring new];
    _class_setCustomDeallocInitiation([Deferring class]);
    Class heir = objc_allocateClassPair([Deferring class], "Heir", 0);
    objc_registerClassPair(heir);
    id objects[] = {object, [heir new]};
    for (int i = 0; i < 2; i++) {
        [objects[i] release];
        CHECK_NOTES("initiate");
        [objects[i] dealloc];
        CHECK_NOTES("dealloc");
    }
}

// B30
static void class_for_zeroed_memory(void) {
    id object = calloc(1, 16);
    CHECK(object_setClass(object, [Plain class]) == Nil);
    CHECK_EQ([[object retain] retainCount], 2);
    CHECK(object_setClass(object, [Custom class]) == [Plain class]);
    objc_release(object);
    objc_release(object);
    CHECK_NOTES("release release dealloc");
}

int main(void) {
    overrides();
    overflow();
    during_dealloc();
    own_dealloc_step();
    class_for_zeroed_memory();
    Class cls = [Plain class];
    for (int i = 0; i < 3; i++) objc_release(cls);
    CHECK(objc_retain(cls) == cls && [cls class] == cls);
    CHECK_NOTES("");
}
