// The gaps between a few survivors are reused by objects of other sizes. Those stay apart, keep
// their size, weak references and associations, and are found by a walk, whichever thread frees.
// runtime: apple gnustep
// requires: !system-heap
#include "inputs/shapes.h"

#include <objc/objc-inspect.h>

size_t objcore_allocationSize(id object); // its header brings in Apple's NSObject

enum { SHAPES = 40, PLACES = 6000, PHASES = 60, PAGE_SHIFT = 16, PAGES = 4096 };

static struct shape shapes[SHAPES];

static struct place {
    id object, weak, associate;
    const struct shape *shape;
    size_t slot_size;
    unsigned char fill;
    bool is_doomed, is_survivor;
} places[PLACES];

static bool pages_used[PAGES];

static bool *page_mark(id object) { return &pages_used[((uintptr_t)object >> PAGE_SHIFT) % PAGES]; }

static void occupy(struct place *place, const struct shape *shape, uint64_t *seed) {
    id object = place->object = [shape->cls new];
    *page_mark(object) = true;
    place->shape = shape;
    place->slot_size = objcore_allocationSize(object);
    place->fill = 1 + random_below(seed, 255);
    size_t needed = shape->offset + shape->size;
    CHECK(place->slot_size >= needed && place->slot_size < needed * 9 / 8 + 16 + shape->alignment);
    memset(checked_bytes(object, shape, 0), place->fill, place->slot_size - shape->offset);

    CHECK(!objc_getAssociatedObject(object, places));
    place->associate = random_below(seed, 8) ? nil : (id)shape->cls;
    if (!place->associate) return;
    objc_setAssociatedObject(object, places, place->associate, OBJC_ASSOCIATION_ASSIGN);
    objc_storeWeak(&place->weak, object);
}

static void vacate(struct place *place) {
    if (!place->object) return;
    checked_bytes(place->object, place->shape, place->fill);
    CHECK_EQ(objcore_allocationSize(place->object), place->slot_size);
    CHECK_EQ(objc_getAssociatedObject(place->object, places), place->associate);
    id loaded = objc_loadWeakRetained(&place->weak);
    CHECK_EQ(loaded, place->associate ? place->object : nil);
    RELEASE(loaded);
    RELEASE(place->object);
    CHECK(!objc_loadWeakRetained(&place->weak));
}

static void *reap(void *unused) {
    for (int i = 0; i < PLACES; i++)
        if (places[i].is_doomed) vacate(&places[i]);
    return NULL;
}

// Most objects give way to those of two new shapes, while another thread frees some.
static void *run_phase(void *seed) {
    const struct shape *two[] = {&shapes[random_below(seed, SHAPES)],
                                 &shapes[random_below(seed, SHAPES)]};
    uint32_t rarity = 20 + random_below(seed, 200), stride = random_below(seed, 2) ? 1 : 1009;
    for (int i = 0; i < PLACES; i++) {
        places[i].is_doomed = !random_below(seed, 8);
        if (places[i].is_doomed) places[i].is_survivor = false;
    }
    pthread_t reaper = start_thread(reap, NULL);
    for (int i = 0; i < PLACES; i++) {
        struct place *place = &places[i * stride % PLACES];
        if (place->is_doomed || place->is_survivor) continue;
        vacate(place);
        occupy(place, two[!random_below(seed, 4)], seed);
        place->is_survivor = !random_below(seed, rarity);
    }
    join_thread(reaper);
    return NULL;
}

static struct {
    uintptr_t unvisited, page;
    size_t slot_size, changes_of_size;
} walk;

static uintptr_t digest(void *object, size_t size) { return (uintptr_t)object * (size + 1); }

static void visit(void *object, size_t size, void *unused) {
    if (strncmp(object_getClassName(object), "Shape", 5) != 0) return;
    walk.unvisited -= digest(object, size);
    walk.changes_of_size += (uintptr_t)object >> PAGE_SHIFT == walk.page && size != walk.slot_size;
    walk.page = (uintptr_t)object >> PAGE_SHIFT;
    walk.slot_size = size;
}

static void check_walk(void) {
    for (int i = 0; i < PLACES; i++)
        walk.unvisited += digest(places[i].object, places[i].slot_size);
    objc_enumerateLiveObjects(visit, NULL);
    CHECK_EQ(walk.unvisited, 0);
}

static void *run_model(void *number) {
    uint64_t seed = 1 + (long)number;
    for (int i = 0; i < SHAPES; i++)
        shapes[i] = make_shape(1 + random_below(&seed, 1U << (5 + i % 7)), i % 7 ? 3 : 5 + i % 3);
    for (int phase = 0; phase < PHASES; phase++) {
        if (random_below(&seed, 4))
            run_phase(&seed);
        else
            join_thread(start_thread(run_phase, &seed));
        check_walk();
    }
    CHECK(walk.changes_of_size > 100);
    for (int i = 0; i < PLACES; i++) vacate(&places[i]);
    check_walk();
    return NULL;
}

static void *fill_one_page(void *largest) {
    for (int i = 0; i < (has_feature("apple") ? 8 : 7); i++)
        *page_mark([(Class)largest new]) = false;
    return NULL;
}

// Afterwards each page is free again: objects that are aligned beyond 16 never go into gaps. Some
// empty pages serve only as a thread's first.
static void check_against_model(long number) {
    join_thread(start_thread(run_model, (void *)number));
    Class aligned = make_shape(8000, 6).cls;
    for (int i = 0; i < PAGES / 4 && memchr(pages_used, true, PAGES); i++) {
        fill_one_page(aligned);
        join_thread(start_thread(fill_one_page, aligned));
    }
    CHECK(!memchr(pages_used, true, PAGES));
}

enum { CROWD = 40000, SPARED = 100 };
static id crowd[CROWD];

// Leaves 20 MB of pages with a few survivors each.
static void *thin_out(void *unused) {
    Class large = make_shape(500, 3).cls;
    for (int i = 0; i < CROWD; i++) crowd[i] = [large new];
    for (int i = 0; i < CROWD; i++)
        if (i % SPARED) [crowd[i] release];
    return NULL;
}

static bool is_among_crowd(id object) { return object > crowd[0] && object < crowd[CROWD - 1]; }

// Both smaller and larger objects fit, also in the pages of a thread that has exited.
static void check_reuse(long variant) {
    if (variant & 1)
        join_thread(start_thread(thin_out, NULL));
    else
        thin_out(NULL);
    size_t size = (size_t[]){100, 1000, 2000}[variant / 2], count = (12 << 20) / size, reused = 0;
    Class other = make_shape(size, 3).cls;
    for (size_t i = 0; i < count; i++) reused += is_among_crowd([other new]);
    CHECK(reused > count * 9 / 10);
}

// Bursts of three sizes in turn, of which the first leaves survivors at the start of each page.
// They settle on few pages: when a few large objects among many survivors free most of a page, and
// when the third size fits few gaps, and so keeps emptying pages that survivors could pin.
static void check_bursts(long variant) {
    enum { BURST = 2 << 20, ROUNDS = 10 };
    static id burst[BURST / 16];
    static const struct {
        size_t sizes[3], kept_bytes, most_bytes;
    } plans[] = {{{16, 48, 1024}, 12 << 10, 2 * BURST}, {{16, 256, 7168}, 1 << 10, 11 * BURST / 4}};
    Class classes[3];
    for (int i = 0; i < 3; i++) classes[i] = make_shape(plans[variant].sizes[i] - 8, 3).cls;
    size_t pages = 0;
    for (int round = 0; round < 3 * ROUNDS; round++) {
        size_t count = BURST / plans[variant].sizes[round % 3];
        for (size_t i = 0; i < count; i++) {
            burst[i] = [classes[round % 3] new];
            pages += !*page_mark(burst[i]);
            *page_mark(burst[i]) = true;
        }
        for (size_t i = 0; i < count; i++)
            if (round % 3 || (uint16_t)(uintptr_t)burst[i] >= plans[variant].kept_bytes)
                [burst[i] release];
    }
    CHECK(pages << PAGE_SHIFT < plans[variant].most_bytes);
}

// Short-lived objects get a page of their own, where they keep reusing one slot.
static void check_churn(long unused) {
    thin_out(NULL);
    Class small = make_shape(100, 3).cls;
    int moves = 0;
    id last = nil;
    for (int i = 0; i < 100000; i++) {
        id object = [small new];
        moves += object != last;
        last = object;
        [object release];
    }
    CHECK(moves > 1 && moves < 2000);
}

// So do objects that replace each other at random, though each lives long.
static void check_replacement(long unused) {
    enum { LIVE = 20000 };
    static id objects[LIVE];
    thin_out(NULL);
    Class small = make_shape(40, 3).cls;
    uint64_t seed = 1;
    for (int step = 0; step < 20 * LIVE; step++) {
        id *place = &objects[step < LIVE ? step : random_below(&seed, LIVE)];
        RELEASE(*place);
        *place = [small new];
    }
    int in_gaps = 0;
    for (int i = 0; i < LIVE; i++) in_gaps += is_among_crowd(objects[i]);
    CHECK(in_gaps < LIVE / 4);
}

int main(void) {
    pass_in_children(check_against_model, 3);
    pass_in_children(check_reuse, 6);
    pass_in_children(check_bursts, 2);
    pass_in_children(check_churn, 1);
    pass_in_children(check_replacement, 1);
}
