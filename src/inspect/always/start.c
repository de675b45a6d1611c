#include "base/hooks.h"
#include "base/options.h"
#include "base/probe.h"
#include "inspect/always/zombies.h"

void inspect_start(void) {
    if (options.zombies) zombies_start();
#ifdef OBJCORE_INSPECT
    probes_start();
#endif
}
