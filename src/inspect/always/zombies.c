// A dead Person becomes a _NSZombie_Person: a root class in which every message, retain and release
// included, ends in a report. Its second word says where it was freed.
#include "inspect/always/zombies.h"

#include "base/fatal.h"
#include "base/hooks.h"
#include "inspect/always/sites.h"
#include "model/class_pair.h"
#include "model/class_table.h"
#include "model/selector.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "_NSZombie_"

struct corpse {
    atomic_uintptr_t isa;
    uintptr_t site;
};

// Taken before the class lock. It also keeps two reports from using the symbolizer at once.
static pthread_mutex_t zombie_lock = PTHREAD_MUTEX_INITIALIZER;

static void lock(void) { pthread_mutex_lock(&zombie_lock); }
static void unlock(void) { pthread_mutex_unlock(&zombie_lock); }

bool zombies_is_corpse_class(Class cls) {
    return !(class_flags(cls) & CLASS_META) &&
           strncmp(class_rw(cls)->name, PREFIX, strlen(PREFIX)) == 0;
}

[[noreturn]] static void report(id object, const char *selector) {
    static char text[8192];
    const char *name = class_rw(isa_class_of(object))->name + strlen(PREFIX);
    lock();
    FILE *out = fmemopen(text, sizeof text - 1, "w");
    if (out) {
        sites_print(out, ((struct corpse *)object)->site, "  freed at ", "    called from ");
        sites_print(out, sites_number(STACK_CALLER), "  used at ", "    called from ");
        fclose(out);
    }
    if (selector)
        warn("*** -[%s %s]: message sent to deallocated instance %p%s", name, selector,
             (void *)object, selector == known_keys.release ? " (over-release)" : "");
    else
        warn("*** the deallocated %s %p was freed again", name, (void *)object);
    fputs(text, stderr);
    fflush(stderr);
    abort();
}

static void refuse(id object, SEL selector) { report(object, selector_key(selector)); }

static Class corpse_class_for(Class cls) {
    char name[1024];
    snprintf(name, sizeof name, PREFIX "%s", class_rw(cls)->name);
    Class corpse_class = class_table_find(name);
    if (corpse_class) return corpse_class;
    lock();
    corpse_class = class_pair_build(NULL, Nil, name, 0, CLASS_RAW_ISA);
    if (corpse_class) {
        // Under the GNUstep ABI, a root class without these has its references counted for it.
        class_addMethod(corpse_class, selectors.retain, (IMP)refuse, "@@:");
        class_addMethod(corpse_class, selectors.release, (IMP)refuse, "v@:");
        class_addMethod(corpse_class, selectors.autorelease, (IMP)refuse, "@@:");
        class_pair_register(corpse_class);
    }
    unlock();
    return class_table_find(name);
}

static void keep_corpse(id object) {
    Class cls = isa_class_of(object);
    if (zombies_is_corpse_class(cls)) report(object, NULL);
    struct corpse *corpse = (struct corpse *)object;
    corpse->site = sites_number(STACK_CALLER);
    // Release: a thread that finds the new class reads the site.
    atomic_store_explicit(&corpse->isa, (uintptr_t)corpse_class_for(cls), memory_order_release);
}

static void check_receiver(id receiver, SEL selector) {
    if (has_isa(receiver) && zombies_is_corpse_class(isa_class_of(receiver)))
        report(receiver, selector_key(selector));
}

// GNUstep Base reads this switch too, and would make zombies of its own that know less.
static void hide_switch_from_base(void) {
    if (!dlsym(RTLD_DEFAULT, "NSDeallocateZombies") || !getenv("NSZombieEnabled")) return;
    unsetenv("NSZombieEnabled");
    setenv("OBJC_ZOMBIES", "YES", 1);
}

void zombies_start(void) {
    sites_start();
    hide_switch_from_base();
    pthread_atfork(lock, unlock, unlock);
    hooks.keep_corpse = keep_corpse;
    hooks.unrecognized = check_receiver;
}
