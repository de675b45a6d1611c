// A plain C program: loads each plugin, and calls its `run` before and after closing it.
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IONBF, 0);
    for (int i = 1; i < argc; i++) {
        void *plugin = dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL);
        if (!plugin) return puts(dlerror()), 1;
        void (*run)(void) = (void (*)(void))dlsym(plugin, "run");
        if (run) run();
        dlclose(plugin);
        if (run) run();
    }
}
