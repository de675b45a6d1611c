// B11: a weak-imported class that is missing takes its subclasses and categories with it.
#include "test.h"

__attribute__((weak_import))
@interface Missing : NSObject
@end

@interface Orphan : Missing
@end
@implementation Orphan
+ (void)load {
    note("Orphan");
}
@end

@interface OrphanChild : Orphan
@end
@implementation OrphanChild
@end

@interface Unloaded : Missing
@end
@implementation Unloaded
@end

@implementation Missing (Category)
+ (void)load {
    note("Missing(Category)");
}
@end

@implementation Unloaded (Category)
+ (void)load {
    note("Unloaded(Category)");
}
@end

int main(void) {
    CHECK([Missing class] == Nil && [Missing new] == nil);
    CHECK([Orphan class] == Nil && [[OrphanChild alloc] init] == nil && [Unloaded new] == nil);
    CHECK(!objc_getClass("Missing") && !objc_getClass("Orphan") && !objc_getClass("OrphanChild"));
    unsigned count;
    Class *classes = objc_copyClassList(&count);
    for (unsigned i = 0; i < count; i++) CHECK(!strstr(class_getName(classes[i]), "Orphan"));
    free(classes);
    CHECK_NOTES("");
}
