// B35, B43: reflection and object_copy follow each ivar's ownership.
// object: OWNING -fobjc-arc
#include "test.h"

@interface Owning : NSObject {
  @public
    long number;
    id strong;
    __weak id weak;
    __unsafe_unretained id unsafe;
    id row[20];
}
@end

#ifdef OWNING
@implementation Owning
@end
#else
@interface Manual : Owning {
  @public
    id plain;
    __weak id manual_weak;
}
@end
@implementation Manual
@end

static Class dynamic;

static Ivar ivar(const char *name) { return class_getInstanceVariable(dynamic, name); }

static void check_store(const char *name, int kind, int retains, int retains_by_default) {
    id object = [dynamic new], value = [NSObject new];
    CHECK_EQ(_class_getIvarMemoryManagement(dynamic, ivar(name)), kind);
    object_setIvar(object, ivar(name), value);
    CHECK_EQ([value retainCount], 1 + retains);
    @autoreleasepool {
        void *read = NULL;
        CHECK(object_getIvar(object, ivar(name)) == value);
        CHECK(object_getInstanceVariable(object, name, &read) == ivar(name) && read == value);
    }
    CHECK(object_setInstanceVariable(object, name, nil) == ivar(name));
    CHECK_EQ([value retainCount], 1);
    CHECK(object_setInstanceVariableWithStrongDefault(object, name, value) == ivar(name));
    CHECK_EQ([value retainCount], 1 + retains_by_default);
    object_setIvarWithStrongDefault(object, ivar(name), nil);

    object_setIvar(object, ivar(name), value);
    [value release];
    id *slot = (id *)((char *)object + ivar_getOffset(ivar(name)));
    CHECK_EQ(*slot == nil, kind == objc_ivar_memoryWeak);
    [object release];
}

static id noting_constructor(id self, SEL selector) {
    note("construct");
    return self;
}

static void copies(void) {
    Manual *original = [dynamic new];
    CHECK_NOTES("construct");
    id value = [NSObject new];
    original->number = 5;
    original->strong = [value retain];
    original->row[19] = [value retain];
    original->weak = original->manual_weak = original->plain = original->unsafe = value;
    objc_setAssociatedObject(original, "key", value, OBJC_ASSOCIATION_ASSIGN);
    Manual *copy = object_copy([original retain], 0);
    CHECK_NOTES("");
    CHECK([copy retainCount] == 1 && object_getClass(copy) == dynamic && copy->number == 5);
    CHECK(copy->plain == value && !objc_getAssociatedObject(copy, "key"));
    CHECK_EQ([value retainCount], 5);
    [original release];
    [original release];
    object_setIvar(copy, ivar("strong"), nil);
    objc_storeStrong(&copy->row[19], nil);
    CHECK(*(void **)&copy->weak == value && *(void **)&copy->manual_weak == value);
    [value release];
    CHECK(!*(void **)&copy->weak && !*(void **)&copy->manual_weak);
    [copy release];
}

int main(void) {
    dynamic = objc_allocateClassPair([Manual class], "Dynamic", 0);
    class_addIvar(dynamic, "added", sizeof(id), 3, "@");
    class_addMethod(dynamic, sel_registerName(".cxx_construct"), (IMP)noting_constructor, "@@:");
    objc_registerClassPair(dynamic);
    copies();
    check_store("strong", objc_ivar_memoryStrong, 1, 1);
    check_store("weak", objc_ivar_memoryWeak, 0, 0);
    check_store("unsafe", objc_ivar_memoryUnretained, 0, 0);
    check_store("manual_weak", objc_ivar_memoryWeak, 0, 0);
    check_store("added", objc_ivar_memoryUnknown, 0, 1);
    CHECK_STR((const char *)class_getIvarLayout([Owning class]), "\x11\x2f\x05");
    CHECK_STR((const char *)class_getWeakIvarLayout([Owning class]), "\x21");
}
#endif
