#include "inspect/always/sites.h"

#include "inspect/always/scratch.h"
#include "inspect/always/symbols.h"

#include <stdatomic.h>
#include <string.h>

enum { SITE_COUNT = 1 << SITE_BITS, PROBE_LIMIT = 64 };

// Sites are told apart by their hash alone, so finding one reads nothing else and may be relaxed.
// Frames are read only for a report, long after they are written.
static struct site {
    _Atomic uint64_t hash;
    uintptr_t frames[SITE_FRAMES];
} *sites;

void sites_start(void) {
    if (!sites) sites = scratch_array(SITE_COUNT, sizeof *sites);
}

uint32_t sites_number(struct stack_frame frame) {
    uintptr_t frames[SITE_FRAMES];
    stack_user_sites(frame, frames, SITE_FRAMES);
    uint64_t hash = 0;
    for (size_t i = 0; i < SITE_FRAMES; i++)
        hash = (hash ^ hash >> 29 ^ frames[i]) * UINT64_C(0x9e3779b97f4a7c15) | 1;
    for (size_t i = 0; i < PROBE_LIMIT; i++) {
        uint32_t number = SITE_RESERVED + 1 + ((hash >> 32) + i) % (SITE_COUNT - 2);
        uint64_t found = atomic_load_explicit(&sites[number].hash, memory_order_relaxed);
        if (found == hash) return number;
        if (found) continue;
        if (atomic_compare_exchange_strong(&sites[number].hash, &found, hash))
            memcpy(sites[number].frames, frames, sizeof frames);
        if (!found || found == hash) return number;
    }
    return 0;
}

void sites_print(FILE *out, uint32_t number, const char *first, const char *further) {
    const uintptr_t *frames = sites[number < SITE_COUNT ? number : 0].frames;
    if (!frames[0]) fprintf(out, "%sa place that was not recorded\n", first);
    for (size_t i = 0; i < SITE_FRAMES && frames[i]; i++) {
        char text[1024];
        symbols_describe_call(symbols_locate(frames[i]), text, sizeof text);
        fprintf(out, "%s%s\n", i ? further : first, text);
    }
}
