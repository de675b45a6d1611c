// B41: subclasses compiled against an older size of their superclass.
// runtime: apple gnustep
// arc: yes
// object: ACTUAL
#include "test.h"

#ifdef ACTUAL
// clang-format off
@interface Grown : NSObject { char bytes[41]; } @end
@implementation Grown
- (id)init { memset(bytes, 0xff, sizeof bytes); return self; }
@end
@interface Shrunk : NSObject @end
@implementation Shrunk @end
#else
@interface Grown : NSObject { char bytes[1]; } @end
@interface Shrunk : NSObject { char bytes[40]; } @end

typedef float Wide __attribute__((vector_size(32), aligned(32)));

@interface Slid : Grown { @public char small; id strong; __weak id weak; long double aligned; } @end
@implementation Slid @end
@interface Further : Slid { @public int last; } @end
@implementation Further @end
@interface Stayed : Shrunk { @public long value; } @end
@implementation Stayed @end
@interface Vectors : Grown { @public Wide wide; } @end
@implementation Vectors @end
// clang-format on

static ptrdiff_t offset(Class cls, const char *name) {
    return ivar_getOffset(class_getInstanceVariable(cls, name));
}

int main(void) {
    Further *object = [Further new];
    CHECK(!object->small && !object->strong && !object->aligned && !object->last);
    CHECK_EQ((char *)&object->last - (char *)(__bridge void *)object,
             offset([Further class], "last"));
    CHECK(offset([Slid class], "small") >= 49 && offset([Slid class], "aligned") % 16 == 0);
    CHECK(class_getInstanceSize([Further class]) >= (size_t)offset([Further class], "last") + 4);
#ifndef TEST_GNUSTEP
    CHECK_EQ(offset([Slid class], "small"), 9 + 48);
    CHECK_EQ(offset([Slid class], "strong"), 16 + 48);
    CHECK_EQ(offset([Slid class], "aligned"), 32 + 48);
    CHECK_EQ(offset([Stayed class], "value"), 48);
    Ivar weak = class_getInstanceVariable([Slid class], "weak");
    CHECK_EQ(_class_getIvarMemoryManagement([Further class], weak), objc_ivar_memoryWeak);
#endif
    __weak id watcher;
    @autoreleasepool {
        watcher = object->weak = object->strong = [NSObject new];
        CHECK(watcher != nil);
        object = nil;
    }
    CHECK(watcher == nil);

    Vectors *kept[40];
    for (int i = 0; i < 40; i++) {
        kept[i] = i % 2 ? [Vectors new] : class_createInstance([Vectors class], 16 * i);
        volatile uintptr_t address = (uintptr_t)&kept[i]->wide;
        CHECK_EQ(address % 32, 0);
    }
}
#endif
