// B33, B34: objects to which a weak reference cannot be formed, and misuse of weak variables.
// run:
// run: OBJC_DISABLE_NONPOINTER_ISA=YES
// run: dying
// status: abort
// stderr: Dying
// run: refusing
// status: abort
// stderr: Counting
// run: overwritten
// stderr: {{weak.*0x}}
// run: OBJC_DEBUG_WEAK_ERRORS=fatal overwritten
// status: abort
// stderr: {{weak.*0x}}
// run: unregistered
// stderr: {{weak.*memcpy}}
// run: rubbish
// status: abort
// stderr: no object
#include "test.h"

static id (*store)(id *, id) = objc_storeWeakOrNil;
static BOOL allowed = YES;

@interface Dying : NSObject
@end
@implementation Dying
- (void)dealloc {
    id slot = nil, fresh = self;
    CHECK(store(&slot, self) == nil && slot == nil);
    CHECK(objc_initWeakOrNil(&fresh, self) == nil && fresh == nil);
    note("dealloc");
    [super dealloc];
}
@end

@interface Counting : NSObject
@end
@implementation Counting
- (id)retain {
    return [super retain];
}
- (BOOL)allowsWeakReference {
    note("allows");
    return allowed;
}
- (BOOL)retainWeakReference {
    note("retains");
    return allowed && _objc_rootTryRetain(self);
}
@end

static void custom_counts(void) {
    id object = [Counting new], slot = nil, other = nil;
    CHECK(objc_storeWeak(&slot, object) == object);
    CHECK(objc_loadWeakRetained(&slot) == object && [object retainCount] == 2);
    CHECK_NOTES("allows retains");
    allowed = NO;
    CHECK(objc_loadWeakRetained(&slot) == nil && store(&other, object) == nil);
    CHECK_NOTES("retains allows");
    [object release];
    [object release];
    CHECK(slot == nil);
}

@interface Told : Counting
@end
@implementation Told
- (void)_setWeaklyReferenced {
    note("weak");
}
- (void)_noteAssociatedObjects {
    note("associated");
}
@end

static void notices(void) {
    allowed = YES;
    id object = class_createInstanceFromZone([Told class], 0, &allowed), slot;
    objc_initWeak(&slot, object);
    objc_setAssociatedObject(object, "first", object, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject(object, "second", object, OBJC_ASSOCIATION_ASSIGN);
    CHECK_NOTES("allows weak associated");
    objc_destroyWeak(&slot);
    [object release];
    CHECK(slot == object);
}

/// A variable that was plainly assigned may become a weak one.
static void unregistered(bool has_others) {
    id object = [NSObject new], assigned = object, other = nil;
    if (has_others) objc_storeWeak(&other, object);
    objc_storeWeak(&assigned, object);
    [object release];
    CHECK(!assigned && !other);
}

int main(int argc, char **argv) {
    if (chosen(argv, "refusing")) store = objc_storeWeak;
    custom_counts();
    if (chosen(argv, "dying")) store = objc_storeWeak;
    [[Dying new] release];
    CHECK_NOTES("dealloc");
    notices();
    unregistered(chosen(argv, "unregistered"));
    if (chosen(argv, "rubbish")) objc_loadWeakRetained(&(id){(id)((char *)[NSObject new] + 2)});
    if (chosen(argv, "overwritten")) {
        id object = [NSObject new], slot = nil;
        objc_storeWeak(&slot, object);
        slot = [NSObject class];
        [object release];
        CHECK(slot == [NSObject class]);
    }
}
