#include "base/sanitizer.h"

#include <stdlib.h>
#include <string.h>

// Every sanitizer that replaces malloc defines this.
__attribute__((weak, visibility("default"))) size_t __sanitizer_get_allocated_size(const void *);

bool sanitizer_watches_memory(void) {
    const char *preloaded = getenv("LD_PRELOAD");
    return __sanitizer_get_allocated_size || (preloaded && strstr(preloaded, "/vgpreload_"));
}

SPARES_REGISTERS COLD void sanitizer_tell(void (*event)(void *), void *address) { event(address); }
