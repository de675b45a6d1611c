// B36, B37: associated objects.
// runtime: apple gnustep
#include "test.h"

static char keys[500];

@interface Value : NSObject {
  @public
    int number;
    id owner;
}
@end
@implementation Value
- (id)copyWithZone:(struct _NSZone *)zone {
    Value *copy = [Value new];
    copy->number = number + 1;
    return copy;
}
- (void)dealloc {
    note("%d", number);
    // No lock is held here, so the table may be used again.
    if (owner) objc_setAssociatedObject(owner, &keys[9], nil, OBJC_ASSOCIATION_RETAIN);
    [super dealloc];
}
@end

static void attach(id object, int number, uintptr_t policy) {
    Value *value = [Value new];
    value->number = number;
    value->owner = object;
    objc_setAssociatedObject(object, &keys[number], value, (objc_AssociationPolicy)policy);
    [value release];
}

static int number_at(id object, int key) {
    @autoreleasepool {
        Value *value = objc_getAssociatedObject(object, &keys[key]);
        return value ? value->number : -1;
    }
}

static void policies(void) {
    id object = [NSObject new];
    attach(object, 1, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    attach(object, 2, OBJC_ASSOCIATION_RETAIN);
    attach(object, 3, OBJC_ASSOCIATION_COPY_NONATOMIC);
    attach(object, 5, OBJC_ASSOCIATION_COPY);
    CHECK_NOTES("3 5");
    CHECK(number_at(object, 1) == 1 && number_at(object, 3) == 4 && number_at(object, 5) == 6);
    objc_setAssociatedObject(object, &keys[1], nil, OBJC_ASSOCIATION_ASSIGN);
    CHECK_NOTES("1");
    CHECK_EQ(number_at(object, 1), -1);
    @autoreleasepool {
        objc_getAssociatedObject(object, &keys[2]);
        objc_setAssociatedObject(object, &keys[2], (id)16, OBJC_ASSOCIATION_ASSIGN);
        CHECK(has_feature("gnustep") || !test_notes[0]);
    }
    CHECK_NOTES("2");
    CHECK_EQ(objc_getAssociatedObject(object, &keys[2]), 16);
    objc_setAssociatedObject(object, &keys[3], nil, OBJC_ASSOCIATION_COPY);
    objc_removeAssociatedObjects(object);
    CHECK_NOTES("4 6");
    attach(object, 7, OBJC_ASSOCIATION_RETAIN);
    [object release];
    CHECK_NOTES("7");
}

static void many_keys(id object) {
    for (long i = 0; i < 500; i++)
        objc_setAssociatedObject(object, (void *)i, (id)(16 * i + 16), OBJC_ASSOCIATION_ASSIGN);
    for (long i = 0; i < 500; i += 2)
        objc_setAssociatedObject(object, (void *)i, nil, OBJC_ASSOCIATION_ASSIGN);
    for (long i = 0; i < 500; i++)
        CHECK_EQ(objc_getAssociatedObject(object, (void *)i), i % 2 ? 16 * i + 16 : 0);
    [object release];
}

int main(void) {
    policies();
    many_keys([NSObject new]);
    many_keys([Value class]);
#ifndef TEST_GNUSTEP
    id object = [NSObject new];
    attach(object, 1, OBJC_ASSOCIATION_RETAIN | _OBJC_ASSOCIATION_SYSTEM_OBJECT);
    attach(object, 2, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(object);
    CHECK_NOTES("2");
    attach(object, 3, OBJC_ASSOCIATION_RETAIN);
    [object release];
    CHECK_NOTES("3 1");
#endif
}
