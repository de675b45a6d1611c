// Finding classes: by name, by image, by filter, through hooks, and before they are loaded.
// plugin: PLUGIN
// run:
// run: required
// status: abort
// stderr: Nowhere
#include "test.h"
#include <dlfcn.h>

@protocol Marked
@end

#ifdef PLUGIN
@interface Future : NSObject
@end
@implementation Future
+ (Class)compiledReference {
    return [Future class];
}
@end
@interface FutureChild : Future
@end
@implementation FutureChild
@end
#else
// clang-format off
@interface Animal : NSObject <Marked> @end
@implementation Animal @end
@interface Ant : Animal @end
@implementation Ant @end
@interface Bee : Animal @end
@implementation Bee @end
@interface Anvil : NSObject @end
@implementation Anvil @end
// clang-format on

static void list_classes(const void *image, const char *prefix, Protocol *protocol,
                         Class ancestor) {
    objc_enumerateClasses(image, prefix, protocol, ancestor, ^(Class cls, BOOL *stop) {
        note("%s", class_getName(cls));
    });
}

static void enumeration(void) {
    list_classes(NULL, "An", nil, Nil);
    CHECK_NOTES("Animal Ant Anvil");
    list_classes(NULL, NULL, @protocol(Marked), Nil);
    CHECK_NOTES("Animal Ant Bee");
    list_classes(NULL, NULL, nil, objc_getClass("Animal"));
    CHECK_NOTES("Ant Bee");
    objc_registerClassPair(objc_allocateClassPair([Animal class], "Chimera", 0));
    list_classes(OBJC_DYNAMIC_CLASSES, NULL, nil, Nil);
    CHECK_NOTES("Chimera");
    objc_enumerateClasses(dlopen(NULL, RTLD_NOW), NULL, nil, Nil, ^(Class cls, BOOL *stop) {
        note("%s", class_getName(cls));
        *stop = YES;
    });
    CHECK_NOTES("Animal");

    unsigned count, found = 0;
    Class *all = objc_copyClassList(&count), few[3] = {0};
    for (unsigned i = 0; i < count; i++) found += class_getSuperclass(all[i]) == [Animal class];
    CHECK(found == 3 && !all[count] && objc_getClassList(NULL, 0) == (int)count);
    CHECK(objc_getClassList(few, 2) == (int)count && few[1] && !few[2]);
    free(all);
}

static void images(void) {
    const char *image = class_getImageName([Ant class]);
    CHECK_STR(strrchr(image, '/'), "/test");
    unsigned count, found = 0;
    const char **names = objc_copyImageNames(&count);
    for (unsigned i = 0; i < count; i++) found += !strcmp(names[i], image);
    CHECK(found == 1 && !names[count]);
    free(names);
    names = objc_copyClassNamesForImage(image, &count);
    Class *classes = objc_copyClassesForImage(image, NULL);
    CHECK(count == 4 && !names[4] && !classes[4]);
    for (int i = 0; i < 4; i++) CHECK_STR(class_getName(classes[i]), names[i]);
    free(names);
    free(classes);
    CHECK(!objc_copyClassNamesForImage("/no/such/image", &count) && count == 0);
}

static void future(void) {
    Class promised = objc_getFutureClass("Future");
    CHECK(objc_getFutureClass("Future") == promised && objc_getFutureClass("Ant") == [Ant class]);
    void *plugin = dlopen("./PLUGIN.so", RTLD_NOW);
    CHECK(objc_getClass("Future") == promised &&
          SEND(Class, promised, "compiledReference") == promised);
    CHECK(class_getSuperclass(objc_getClass("FutureChild")) == promised);
    [[promised new] release];
    list_classes(plugin, NULL, nil, Nil);
    CHECK_NOTES("Future FutureChild");
    CHECK_STR(strrchr(class_getImageName(promised), '/'), "/PLUGIN.so");
}

static objc_hook_getClass next_class_hook;
static objc_hook_getImageName next_image_hook;

static BOOL class_hook(const char *name, Class *result) {
    note("%s", name);
    return strcmp(name, "Emmet") ? next_class_hook(name, result) : (*result = [Ant class], YES);
}

static BOOL image_hook(Class cls, const char **result) {
    return cls == [Bee class] ? (*result = "hive", YES) : next_image_hook(cls, result);
}

static void will_initialize(void *context, Class cls) {
    if (class_getSuperclass(cls) == context) note("%s", class_getName(cls));
}

static void hooks(void) {
    objc_setHook_getClass(class_hook, &next_class_hook);
    CHECK(objc_getClass("Emmet") == [Ant class] && objc_getClass("Bee") &&
          !objc_lookUpClass("None"));
    CHECK_NOTES("Emmet None");
    _objc_addWillInitializeClassFunc(will_initialize, [Animal class]);
    CHECK_NOTES("Ant");
    [Bee class];
    CHECK_NOTES("Bee");
    objc_setHook_getImageName(image_hook, &next_image_hook);
    CHECK_STR(class_getImageName([Bee class]), "hive");
    CHECK(strstr(class_getImageName([Ant class]), "/test"));
}

int main(int argc, char **argv) {
    objc_getRequiredClass(chosen(argv, "required") ? "Nowhere" : "Ant");
    enumeration();
    images();
    future();
    hooks();
}
#endif
