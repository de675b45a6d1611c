// Classes of any size and alignment.
#include "process.h"

struct shape {
    Class cls;
    size_t offset, size, alignment; // of its one ivar
};

static struct shape make_shape(size_t size, uint8_t alignment_log2) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "Shape%d", count++);
    Class cls = objc_allocateClassPair([NSObject class], name, 0);
    CHECK(class_addIvar(cls, "bytes", size, alignment_log2, "?"));
    objc_registerClassPair(cls);
    size_t offset = ivar_getOffset(class_getInstanceVariable(cls, "bytes"));
    return (struct shape){cls, offset, size, 1UL << alignment_log2};
}

// The ivar of an object of that shape, which must be aligned and hold one byte throughout.
static unsigned char *checked_bytes(id object, const struct shape *shape, unsigned char expected) {
    unsigned char *bytes = (unsigned char *)object + shape->offset;
    CHECK_EQ(object_getClass(object), shape->cls);
    CHECK((uintptr_t)object % 16 == 0 && (uintptr_t)bytes % shape->alignment == 0);
    CHECK(bytes[0] == expected && memcmp(bytes, bytes + 1, shape->size - 1) == 0);
    return bytes;
}
