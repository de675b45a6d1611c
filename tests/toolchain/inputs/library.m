#import "shapes.h"

@implementation Shape
+ (void)load {
    puts("library load");
}
- (const char *)name {
    return "shape";
}
@end

// The program's own constructors have not run yet.
__attribute__((constructor)) static void call_into_the_program(void) {
    printf("library constructor sees %s\n", [(Shape *)[objc_getClass("Circle") new] name]);
}

Protocol *library_protocol(void) { return @protocol(Named); }

void library_throw(id object) { @throw object; }
