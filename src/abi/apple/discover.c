// Registers the Objective-C metadata of loaded images. Each image's constructor (see
// <objc/objc-image.h>) comes here. The first of a batch registers the whole batch, because one
// library's constructor may call into an image whose own has not run; each then runs its own +load.
//
// The loader lock guards the walk and the records. Constructors run under the dynamic linker's own
// lock, so nothing that takes that one (dlopen, dladdr) may be called with ours held.
#include "base/elf_image.h"
#include "base/fatal.h"
#include "image.h"
#include "loader/load.h"
#include "model/reader.h"

#include <objc/objc-api.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

// Frozen: programs carry this layout.
struct image_record {
    // Null until the image is seen, and then its first record. Link-time optimisation and `ld -r`
    // can leave an image with several, all alike.
    struct image_record *first;
    struct apple_image image;
};
enum { RECORD_NOTE_TYPE = 1, RECORD_SECTIONS = 10 };
static_assert(sizeof(struct image_record) == (2 + 2 * RECORD_SECTIONS) * sizeof(void *),
              "struct apple_image must match <objc/objc-image.h>");

// An image that is yet to be registered.
struct arrival {
    struct elf_image elf;
    const struct apple_image *image;
    bool ordered;
};

struct walk {
    struct arrival *arrivals;
    size_t count, capacity;
    size_t position; // in the dynamic linker's list
};

// The dynamic linker appends to its list. So until something is unloaded, a walk can skip as many
// images as earlier ones have dealt with.
static size_t settled_images;
static unsigned long long unloads_when_settled;

static bool has_metadata(const struct apple_image *image) {
    struct section sections[RECORD_SECTIONS];
    memcpy(sections, &image->classes, sizeof sections);
    for (size_t i = 0; i < RECORD_SECTIONS; i++)
        for (void **entry = sections[i].start; entry < sections[i].stop; entry++)
            if (*entry) return true;
    return false;
}

static struct image_record *next_record(struct elf_notes *notes) {
    const int32_t *offset = elf_next_note(notes, "objcore", RECORD_NOTE_TYPE);
    return offset ? (struct image_record *)((uintptr_t)offset + *offset) : NULL;
}

// Stops the program if an image with no record holds Objective-C. The imports are cheap to read and
// rule out nearly every image; C may have the same ones, so the file's sections decide.
static void refuse_if_objective_c(const struct elf_image *elf) {
    static const char *const signs[] = {"objc_msgSend", "_objc_empty_cache", "OBJC_CLASS_$_", NULL};
    if (elf_imports_prefix(elf, signs) && elf_file_has_section(elf, "objc_imageinfo"))
        fatal("%s holds Objective-C that the runtime cannot find; build it with objcore cc, or "
              "with the flags from pkg-config --cflags --libs objcore",
              elf->path);
}

// The image's first record, if this is the first time that it is seen.
static struct image_record *claim_records(const struct elf_image *elf) {
    struct elf_notes notes = {.image = elf};
    struct image_record *first = next_record(&notes);
    if (!first) refuse_if_objective_c(elf);
    if (!first || first->first) return NULL;
    for (struct image_record *record = first; record; record = next_record(&notes))
        record->first = first;
    return first;
}

static void add_arrival(struct walk *walk, struct arrival arrival) {
    if (walk->count == walk->capacity) {
        walk->capacity = 2 * walk->capacity + 4;
        struct arrival *grown = reallocarray(walk->arrivals, walk->capacity, sizeof *grown);
        if (!grown) fatal("out of memory while loading %s", arrival.elf.path);
        walk->arrivals = grown;
    }
    walk->arrivals[walk->count++] = arrival;
}

static int visit_image(struct dl_phdr_info *info, size_t, void *context) {
    struct walk *walk = context;
    if (info->dlpi_subs != unloads_when_settled) {
        unloads_when_settled = info->dlpi_subs;
        settled_images = 0;
    }
    size_t position = walk->position++;
    if (position < settled_images) return 0;

    // What another thread's dlopen is still relocating is left to its own constructor.
    struct elf_image elf = elf_image_from(info);
    if (!elf_is_relocated(&elf)) return 0;
    if (position == settled_images) settled_images++;

    struct image_record *record = claim_records(&elf);
    if (record && has_metadata(&record->image))
        add_arrival(walk, (struct arrival){.elf = elf, .image = &record->image});
    return 0;
}

// Appends an image after those it needs, and those in link order, as dyld does. The order decides
// whose category wins. Only images with metadata are followed.
static void order_arrival(struct walk *walk, struct arrival *arrival,
                          const struct apple_image ***next) {
    if (arrival->ordered) return;
    arrival->ordered = true;
    const Elf64_Dyn *cursor = NULL;
    for (const char *needed; (needed = elf_next_needed(&arrival->elf, &cursor));)
        for (size_t i = 0; i < walk->count; i++)
            if (strcmp(walk->arrivals[i].elf.file_name, needed) == 0)
                order_arrival(walk, &walk->arrivals[i], next);
    *(*next)++ = arrival->image;
}

static void register_new_images(void) {
    struct walk walk = {};
    dl_iterate_phdr(visit_image, &walk);
    if (!walk.count) return;

    const struct apple_image **images = calloc(walk.count, sizeof *images), **next = images;
    if (!images) fatal("out of memory while loading %s", walk.arrivals[0].elf.path);
    // The program heads the list but goes last, even after libraries that it needs indirectly.
    size_t start = walk.arrivals[0].elf.is_program;
    for (size_t i = 0; i < walk.count; i++)
        order_arrival(&walk, &walk.arrivals[(start + i) % walk.count], &next);
    apple_register_images(images, walk.count);
    free(images);
    free(walk.arrivals);
}

OBJC_VISIBLE void _objc_image_init_v1(struct image_record *record);

void _objc_image_init_v1(struct image_record *record) {
    if (!has_metadata(&record->image)) return;
    elf_pin_image(record); // classes and selectors point into it

    loader_lock();
    if (!record->first) register_new_images();
    if (!record->first)
        fatal("an image has lost its .note.objcore section, which the runtime needs; keep that "
              "section when you link and strip");
    apple_run_loads(&record->first->image);
    loader_unlock();
}

// An image that is never unloaded, and that has been checked with all before it. While it ends the
// dynamic linker's list, there is nothing new. Relaxed: it only saves repeating the work.
static const struct link_map *_Atomic last_checked;

// The dynamic linker, which is last in most small programs; or an image that has pinned itself.
static bool stays_loaded(const struct elf_image *elf) {
    const struct image_record *record = next_record(&(struct elf_notes){.image = elf});
    return (elf->bias && elf->bias == getauxval(AT_BASE)) ||
           (record && record->first && has_metadata(&record->image));
}

// Counts of images ever loaded.
struct check {
    unsigned long long loads_before, loads_now;
};

static int check_image(struct dl_phdr_info *info, size_t, void *context) {
    struct check *check = context;
    check->loads_now = info->dlpi_adds;
    if (check->loads_now == check->loads_before) return 1;
    struct elf_image elf = elf_image_from(info);
    struct elf_notes notes = {.image = &elf};
    if (elf_is_relocated(&elf) && !next_record(&notes)) refuse_if_objective_c(&elf);
    const struct link_map *map = elf_link_map(&elf);
    if (map && !map->l_next && stays_loaded(&elf))
        atomic_store_explicit(&last_checked, map, memory_order_relaxed);
    return 0;
}

// The lock keeps a fork away from the walk: the child would inherit the dynamic linker's lock held.
static SLOW void check_new_images(void) {
    static atomic_ullong loads_checked; // relaxed, as above
    if (!loader_try_lock()) return;
    struct check check = {atomic_load_explicit(&loads_checked, memory_order_relaxed), 0};
    dl_iterate_phdr(check_image, &check);
    atomic_store_explicit(&loads_checked, check.loads_now, memory_order_relaxed);
    loader_unlock();
}

// If a loaded image holds Objective-C that was built without our header and start object, and so
// never registered, this stops the program and names the cure.
void reader_explain_absence(void) {
    const struct link_map *last = atomic_load_explicit(&last_checked, memory_order_relaxed);
    if (!last || __atomic_load_n(&last->l_next, __ATOMIC_RELAXED)) check_new_images();
}
