#import "shapes.h"
#include <Block.h>
#include <dlfcn.h>

@interface Circle : Shape
@end

@implementation Circle
- (const char *)name {
    return super.name[0] == 's' ? "circle" : "wrong superclass";
}
@end

@interface FoundByName : NSObject
@end

@implementation FoundByName
@end

static void use_plugin(Shape *shape) {
#ifdef PLUGIN
    void *plugin = dlopen(PLUGIN, RTLD_NOW);
    if (!plugin) puts(dlerror());
    if (plugin) dlclose(plugin);
    printf("%s, %s\n", [(Shape *)[objc_getClass("Square") new] name], shape.fromPlugin);
#endif
}

int main(void) {
    Shape *shape = [Circle new];
    printf("%s\n%s\n", shape.fromObject, shape.fromArchive);
    puts(class_getName(objc_getClass("FoundByName")));
    printf("one protocol %d\n", library_protocol() == @protocol(Named));

    // In a non-PIE program these addresses are the program's own: a copy and a PLT entry.
    IMP missing = class_getMethodImplementation([Shape class], sel_registerName("missing"));
    printf("forwarding %d\n", missing == (IMP)_objc_msgForward);
    int (^global)(void) = ^{
        return 7;
    };
    printf("global block %d %d\n", [[(id)global copy] isEqual:global], global());

    __weak Shape *weak = shape;
    @try {
        library_throw(weak);
    } @catch (Circle *caught) {
        printf("caught %s\n", caught.name);
    }
    use_plugin(shape);
}
