#import <objc/NSObject.h>

/// The debugger stops here to tell the steps apart.
void step(const char *name) {}

@interface Person : NSObject
@end
@implementation Person
@end

@interface Eager : NSObject
@end
@implementation Eager
+ (void)initialize {
    step("inside +initialize");
    [Eager alloc];
    step("");
}
@end

int main(void) {
    step("first");
    [Person alloc];
    step("second");
    [Person alloc];
    step("NSObject");
    [NSObject alloc];
    step("");
    [Eager hash];
}
