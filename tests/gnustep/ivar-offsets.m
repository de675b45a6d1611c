// An ivar's offset is right before its class is first used: the compiler emits only a relative one.
// runtime: gnustep
// library: LIBRARY
#include "test.h"

@interface Base : NSObject {
  @public
    char letter;
}
@end

#ifdef LIBRARY
@implementation Base {
    char hidden[21];
}
@end
#else
@interface Middle : Base {
  @public
    unsigned low : 3, high : 3;
    double number;
}
@end

@interface Leaf : Middle {
  @public
    char last;
}
@end

// Subclass first, as the image's list will be.
@implementation Leaf
@end
@implementation Middle
@end

// In this order, clang gives Heir the size that it had before Grower's ivars were seen.
@interface Grower : NSObject
@end
@interface Heir : Grower {
  @public
    long own;
}
@end
@interface LastHeir : Heir
@end
@implementation LastHeir
@end
@implementation Grower {
    long added[4];
}
@end
@implementation Heir
@end

#define OFFSET(cls, ivar) ((ptrdiff_t)(&((cls *)0)->ivar))

int main(void) {
    ptrdiff_t letter = OFFSET(Base, letter), number = OFFSET(Middle, number);
    ptrdiff_t last = OFFSET(Leaf, last);
    printf("%td %td %td\n", letter, number, last); // expect: 8 40 48
    CHECK_EQ(OFFSET(Heir, own), 40);
    CHECK_EQ(class_getInstanceSize([LastHeir class]), 48);

    Leaf *leaf = [Leaf new];
    leaf->low = 5, leaf->high = 2;
    CHECK(leaf->low == 5 && leaf->high == 2);
    CHECK(ivar_getOffset(class_getInstanceVariable([Leaf class], "letter")) == letter);
    CHECK(ivar_getOffset(class_getInstanceVariable([Leaf class], "number")) == number);
    CHECK(ivar_getOffset(class_getInstanceVariable([Leaf class], "last")) == last);
    CHECK(class_getInstanceSize([Leaf class]) == 56);
    [leaf release];
}
#endif
