// The bits of an isa, and the shape of a class.
// run: packed
// run: OBJC_DISABLE_NONPOINTER_ISA=YES raw
#include "test.h"
#include <objc/objc-gdb.h>

#ifdef __x86_64__
// A23
static const uintptr_t fresh = 0x011d800000000001, destructor = 4, weakly_referenced = 1UL << 53;
static const uintptr_t class_mask = 0x00007ffffffffff8, magic_mask = 0x001f800000000001;
#else
// A24
static const uintptr_t fresh = 0x0100000000000001, destructor = 0, weakly_referenced = 4;
static const uintptr_t class_mask = 0x007ffffffffffff8, magic_mask = 1;
#endif
static const uintptr_t has_assoc = 2, has_sidetable_rc = 1UL << 55, one_reference = 1UL << 56;

#define ISA(object) (*(volatile uintptr_t *)(object))

static int deallocs;

@interface Plain : NSObject
@end
@implementation Plain
- (void)dealloc {
    deallocs++;
    [super dealloc];
}
@end

@interface Destructing : Plain {
    __weak id reference;
}
@end
@implementation Destructing
@end

@interface OS_object : Plain
@end
@implementation OS_object
@end

@interface Queue : OS_object
@end
@implementation Queue
@end

// A23, A24, A26: no indexed isa, but the class's own address among the flags.
static void packed(void) {
    CHECK_EQ(objc_debug_isa_class_mask, class_mask);
    CHECK_EQ(objc_debug_isa_magic_mask, magic_mask);
    CHECK_EQ(objc_debug_isa_magic_value, fresh & magic_mask);
    CHECK_EQ(objc_debug_indexed_isa_magic_mask | objc_debug_indexed_isa_index_mask, 0);
    for (int round = 0; round < 2; round++) {
        id plain = [Plain alloc], destructing = [Destructing alloc];
        CHECK_EQ(ISA(plain), fresh | (uintptr_t)[Plain class]);
        CHECK_EQ(ISA(destructing), fresh | destructor | (uintptr_t)[Destructing class]);
        CHECK(gdb_object_getClass(plain) == [Plain class]);
        CHECK(gdb_class_getClass((Class)plain) == Nil);
        [plain release];
        [destructing release];
    }
}

// B26, B30
static void flags_and_count(void) {
    id object = [Plain new], weak = nil;
    uintptr_t isa = ISA(object);
    [object retain];
    CHECK_EQ(ISA(object), isa += one_reference);
    objc_setAssociatedObject(object, "key", [Plain class], OBJC_ASSOCIATION_ASSIGN);
    CHECK_EQ(ISA(object), isa |= has_assoc);
    objc_storeWeak(&weak, object);
    CHECK_EQ(ISA(object), isa |= weakly_referenced);
    object_setClass(object, [Destructing class]);
    CHECK_EQ(ISA(object), (isa & ~class_mask) | destructor | (uintptr_t)[Destructing class]);
    object_setClass(object, [Plain class]);
    CHECK_EQ(ISA(object), isa);

    for (int count = 2; count < 255; count++) [object retain];
    // The checking build spills much sooner.
    if (!has_feature("checking")) CHECK_EQ(ISA(object) >> 55, 255 << 1);
    [object retain];
    if (!has_feature("checking")) CHECK_EQ(ISA(object) >> 56, 128);
    CHECK(ISA(object) & has_sidetable_rc);
    CHECK_EQ([object retainCount], 256);

    object_setClass(object, [Queue class]);
    CHECK_EQ(ISA(object), [Queue class]);
    CHECK(objc_getAssociatedObject(object, "key") == [Plain class]);
    deallocs = 0;
    for (int count = 256; count > 0; count--) {
        CHECK_EQ([object retainCount], count);
        [object release];
    }
    CHECK(deallocs == 1 && weak == nil);
}

// A25, A27
static void check_raw(id object, Class cls) {
    id weak = nil;
    objc_storeWeak(&weak, object);
    for (int i = 0; i < 600; i++) [object retain];
    CHECK_EQ(ISA(object), cls);
    CHECK_EQ([object retainCount], 601);
    deallocs = 0;
    for (int i = 0; i < 600; i++) [object release];
    CHECK_EQ(deallocs, 0);
    [object release];
    CHECK(deallocs == 1 && weak == nil);
}

// A25
static void classes(void) {
    Class cls = [Plain class], meta = object_getClass(cls), root = [NSObject class];
    Class root_meta = object_getClass(root);
    CHECK_EQ(ISA(cls), meta);
    CHECK_EQ(((uintptr_t *)cls)[1], root);
    CHECK(object_getClass(meta) == root_meta && object_getClass(root_meta) == root_meta);
    CHECK(class_getSuperclass(meta) == root_meta && class_getSuperclass(root_meta) == root);
}

int main(int argc, char **argv) {
    struct _NSZone *zone = (struct _NSZone *)argv;
    classes();
    check_raw([Queue new], [Queue class]);
    check_raw([Queue new], [Queue class]);
    check_raw(class_createInstanceFromZone([Plain class], 0, zone), [Plain class]);
    if (chosen(argv, "raw")) {
        check_raw([Plain new], [Plain class]);
        check_raw(class_createInstance([Destructing class], 0), [Destructing class]);
        return 0;
    }
    packed();
    flags_and_count();
    // A27
    id zoned = [Plain allocWithZone:zone];
    id unzoned = class_createInstanceFromZone([Plain class], 0, NULL);
    CHECK(ISA(zoned) == ISA(unzoned) && ISA(zoned) & 1);
    [zoned release];
    free(unzoned);
}
