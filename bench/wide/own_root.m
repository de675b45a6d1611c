// A root class that keeps its own count, laid out as Item is. Compiled without ARC.
#import "../yardstick/root.h"

__attribute__((objc_root_class))
@interface OwnRoot {
    Class isa;
    long value, extra_references;
}
@end

@implementation OwnRoot
+ (void)initialize {
}
+ (id)alloc {
    return class_createInstance(self, 0);
}
+ (id)retain {
    return self;
}
+ (void)release {
}
- (id)init {
    return self;
}
- (id)retain {
    __atomic_fetch_add(&extra_references, 1, __ATOMIC_RELAXED);
    return self;
}
- (void)release {
    if (__atomic_fetch_sub(&extra_references, 1, __ATOMIC_ACQ_REL) == 0) object_dispose(self);
}
@end
