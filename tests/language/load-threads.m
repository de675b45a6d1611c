// B4, B13: plugins opened by several threads load one at a time, while others send messages.
// A plugin's classes stay valid after dlclose.
// runtime: apple gnustep
// plugin: One -DNAME=First -DMETHOD=one
// plugin: Two -DNAME=Second -DMETHOD=two
// plugin: Three -DNAME=Third -DMETHOD=three
#include "test.h"
#include <dlfcn.h>
#include <sched.h>
#include <stdatomic.h>

extern atomic_int loading, loaded;

@interface Host : NSObject
@end

#ifdef NAME
@interface NAME : Host
@end
@implementation NAME
+ (void)load {
    CHECK_EQ(loading++, 0);
    usleep(5000);
    loading--;
    loaded++;
}
+ (int)answer {
    return 42;
}
@end

@interface Host (NAME)
@end
@implementation Host (NAME)
+ (int)METHOD {
    return 7;
}
@end

#else
atomic_int loading, loaded;

@implementation Host
@end

static void *open_and_close(void *path) {
    void *plugin = dlopen(path, RTLD_NOW);
    CHECK(plugin && dlclose(plugin) == 0);
    return NULL;
}

static void *await_method(void *name) {
    while (!class_respondsToSelector(objc_getMetaClass("Host"), sel_registerName(name)))
        sched_yield();
    CHECK_EQ(SEND(int, [Host class], name), 7);
    return NULL;
}

int main(void) {
    char *paths[] = {"./One.so", "./Two.so", "./Three.so"}, *methods[] = {"one", "two", "three"};
    const char *classes[] = {"First", "Second", "Third"};
    pthread_t threads[6];
    for (int i = 0; i < 3; i++) threads[i] = start_thread(await_method, methods[i]);
    for (int i = 0; i < 3; i++) threads[i + 3] = start_thread(open_and_close, paths[i]);
    for (int i = 0; i < 6; i++) join_thread(threads[i]);
    CHECK_EQ(loaded, 3);
    for (int i = 0; i < 3; i++) {
        CHECK_EQ(SEND(int, objc_getClass(classes[i]), "answer"), 42);
        CHECK_EQ(SEND(int, objc_getClass(classes[i]), methods[i]), 7);
        open_and_close(paths[i]);
    }
    CHECK_EQ(loaded, 3);
}
#endif
