// A plain C program: loads each plugin that it is given, closes it, and calls its `run`.
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
    setbuf(stdout, NULL);
    for (int i = 1; i < argc; i++) {
        void *plugin = dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL);
        if (!plugin) return puts(dlerror()), 1;
        void (*run)(void) = (void (*)(void))dlsym(plugin, "run");
        dlclose(plugin);
        if (run) run();
    }
}
