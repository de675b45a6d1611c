// A +load at launch may call dlopen while another thread's dlopen waits to load Objective-C.
// runtime: apple gnustep
// plugin: PLUGIN
// flags: -D_GNU_SOURCE
#include "test.h"

#include <dlfcn.h>

#ifdef PLUGIN
@interface Late : NSObject
@end
@implementation Late
+ (void)load {
    setenv("LATE", "loaded", 1);
}
@end
#else
#include <link.h>

static pthread_t opener;

static void *open_plugin(void *unused) {
    CHECK(dlopen("./PLUGIN.so", RTLD_NOW));
    CHECK_STR(getenv("LATE"), "loaded");
    return unused;
}

static int is_plugin(struct dl_phdr_info *image, size_t size, void *unused) {
    return strstr(image->dlpi_name, "PLUGIN.so") != NULL;
}

@interface Early : NSObject
@end
@implementation Early
+ (void)load {
    opener = start_thread(open_plugin, NULL);
    while (!dl_iterate_phdr(is_plugin, NULL)) usleep(1000);
    CHECK(dlopen("libm.so.6", RTLD_NOW));
    note("early");
}
@end

// It is waiting its turn meanwhile, and the other thread must leave it alone.
@interface Later : Early
@end
@implementation Later
+ (void)load {
    CHECK_EQ(gettid(), getpid());
    CHECK_NOTES("early");
}
@end

int main(void) {
    join_thread(opener);
    CHECK(objc_getClass("Late"));
}
#endif
