#include "base/image_path.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/auxv.h>

static const char *program_path;

static void find_program(void) {
    program_path = realpath("/proc/self/exe", NULL);
    if (!program_path) program_path = (const char *)getauxval(AT_EXECFN);
}

const char *image_path(const void *address) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0) return NULL;
    if (found.dlfo_link_map->l_name[0]) return found.dlfo_link_map->l_name;
    pthread_once(&once, find_program);
    return program_path;
}
