// The public walk over live objects: the slab heap's own walker, and a list of the objects in
// calloc memory, which is kept only in programs that ask for it.
#define OBJCORE_DEFINES_INSPECT_CALLS
#include <objc/objc-inspect.h>

#include "base/address_map.h"
#include "base/hooks.h"
#include "base/memory.h"
#include "heap/heap.h"
#include "inspect/always/zombies.h"
#include "model/class.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t system_lock = PTHREAD_MUTEX_INITIALIZER; // nothing is taken under it
static struct address_map *system_objects;                      // to their sizes

static void lock(void) { pthread_mutex_lock(&system_lock); }
static void unlock(void) { pthread_mutex_unlock(&system_lock); }

static void note_system_memory(void *memory, size_t size) {
    lock();
    address_map_set(&system_objects, memory, size);
    unlock();
}

static void start_tracking(void) {
    pthread_atfork(lock, unlock, unlock);
    hooks.system_memory = note_system_memory;
}

void objc_trackSystemHeapObjects(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_tracking);
}

struct census {
    struct live {
        void *object;
        size_t size;
    } *items;
    size_t count;
};

static void add(void *object, size_t size, void *context) {
    struct census *census = context;
    Class cls = isa_class_of(object);
    if (!cls || (hooks.keep_corpse && zombies_is_corpse_class(cls))) return;
    size_t count = census->count++;
    if (!(count & (count + 1)))
        census->items = memory_resize(census->items, 2 * (count + 1) * sizeof *census->items);
    census->items[count] = (struct live){object, size};
}

static void discard(struct census *census) { free(census->items); }

void objc_enumerateLiveObjects(void (*visit)(void *object, size_t size, void *context),
                               void *context) {
    CLEANUP(discard) struct census census = {};
    heap_walk(add, &census);
    lock();
    for (struct address_map_cursor each = {}; address_map_next(system_objects, &each);)
        add(each.key, each.value, &census);
    unlock();
    for (size_t i = 0; i < census.count; i++)
        visit(census.items[i].object, census.items[i].size, context);
}
