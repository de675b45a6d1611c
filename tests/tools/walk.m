// objc_enumerateLiveObjects visits each live object once, wherever its memory came from.
// runtime: apple gnustep
// requires: !asan
// run: OBJC_ZOMBIES=NO
// run: OBJC_ZOMBIES=YES
// run: OBJC_SYSTEM_HEAP=YES
#include "test.h"
#include <objc/objc-inspect.h>

@interface Small : NSObject {
  @public
    int visits;
}
@end

@implementation Small
@end

@interface Large : Small {
    char bytes[100000];
}
@end

static Small *early;

@implementation Large
+ (void)load {
    early = [self new];
}
@end

static void visit(void *object, size_t size, void *total) {
    CHECK(size >= class_getInstanceSize(object_getClass(object)));
    ((Small *)object)->visits++;
    ++*(int *)total;
    [[Small new] release];
}

int main(void) {
    enum { COUNT = 5000 };
    static Small *objects[COUNT];
    uint64_t seed = 6;
    int live = 1, total = 0;
    for (int i = 0; i < 4 * COUNT; i++) {
        Small **slot = &objects[random_below(&seed, COUNT)];
        live += *slot ? -1 : 1;
        if (*slot)
            RELEASE(*slot);
        else
            *slot = random_below(&seed, 50) ? [Small new] : [Large new];
    }
    objc_enumerateLiveObjects(visit, &total);
    CHECK_EQ(total, live);
    CHECK_EQ(early->visits, 1);
    for (int i = 0; i < COUNT; i++) CHECK(!objects[i] || objects[i]->visits == 1);
}
