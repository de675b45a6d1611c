#include "model/class_table.h"

#include "base/address_map.h"
#include "base/fatal.h"
#include "base/image_path.h"
#include "base/memory.h"
#include "base/name_table.h"
#include "base/options.h"
#include "base/probe.h"
#include "model/passing_names.h"

#include <string.h>

static struct name_table classes, promised;
static size_t dropped_names;
static struct address_map *duplicates;   // metaclass to class, for those that lost their name
static struct address_map *redirections; // to the replacement, with its lowest bit set

// A value in `classes` has this bit once the class is known to be realized. That spares a look-up
// the class's own cache line.
enum { IS_REALIZED = 1 };

static Class class_in(void *value) { return (Class)((uintptr_t)value & ~(uintptr_t)IS_REALIZED); }

Class class_table_find(const char *name) {
    void *value = name_table_get(&classes, name);
    return value ? class_in(value) : passing_names_find(name);
}

static SLOW Class realize_and_mark(const char *name, Class cls) {
    class_realized(cls);
    name_table_hint(&classes, name, cls, (void *)((uintptr_t)cls | IS_REALIZED));
    return cls;
}

Class class_table_find_realized(const char *name) {
    void *value = name_table_recall(&classes, name);
    if (likely((uintptr_t)value & IS_REALIZED)) return class_in(value);
    return value ? realize_and_mark(name, value) : passing_names_find(name);
}

void class_table_reserve(size_t count) { name_table_reserve(&classes, count); }

// `classes` can never forget a name, since its readers take no lock. So once many have been
// dropped, new ones go elsewhere. The tools keep names, and look them up with threads stopped.
const char *class_table_keep_name(const char *name) {
    enum { MOST_DROPPED_NAMES = CHECKING ? 1 : 1024 };
    if (PROBES || dropped_names < MOST_DROPPED_NAMES || name_table_find(&classes, name))
        return name_table_add(&classes, name, true);
    return passing_name_make(name);
}

static bool is_passing(const char *kept) { return name_table_find(&classes, kept) != kept; }

static void bind_lasting(const char *name, Class cls) {
    bool is_realized = cls && class_flags(cls) & CLASS_REALIZED;
    name_table_set(&classes, name, (void *)((uintptr_t)cls | (is_realized ? IS_REALIZED : 0)));
}

void class_table_bind(const char *name, Class cls) {
    (is_passing(name) ? passing_name_bind : bind_lasting)(name, cls);
}

void class_table_drop_name(const char *name, Class cls) {
    if (class_table_find(name) == cls) class_table_bind(name, Nil);
    if (is_passing(name)) passing_name_free(name);
    dropped_names++;
}

void class_table_redirect(Class cls, Class replacement) {
    address_map_set(&redirections, cls, (uintptr_t)replacement | 1);
}

bool class_table_has_redirections(void) { return redirections; }

Class class_table_follow(Class cls) {
    uintptr_t replacement = address_map_get(redirections, cls);
    return replacement ? (Class)(replacement - 1) : cls;
}

Class class_table_promise(const char *name) {
    Class cls = class_table_find(name);
    if (!cls) cls = name_table_get(&promised, name);
    if (cls) return cls;
    cls = memory_zeroed(sizeof *cls);
    name_table_set(&promised, name_table_add(&promised, name, true), cls);
    return cls;
}

static const char *origin_of(Class cls) {
    const char *path = image_path(cls);
    return path ? path : "code that built it at run time";
}

static void add_duplicate(const char *name, Class first, Class cls) {
    if (address_map_set(&duplicates, class_meta(cls), (uintptr_t)cls)) return;
    warn("Class %s is implemented in both %s and %s. Its name finds the first; remove or rename "
         "one.",
         name, origin_of(first), origin_of(cls));
    if (options.debug_duplicate_classes == SWITCH_FATAL)
        fatal("stopped by OBJC_DEBUG_DUPLICATE_CLASSES");
}

// The dynamic linker may bind the class lists of several images to one class.
Class class_table_add_compiled(Class cls) {
    cls = class_table_follow(cls);
    bool is_realized = class_flags(cls) & CLASS_REALIZED;
    const char *name = is_realized ? class_rw(cls)->name : reader_class_name(cls);
    Class first = class_table_find(name);
    if (first) {
        if (first != cls) add_duplicate(name, first, cls);
        return cls;
    }
    Class future = is_realized ? Nil : name_table_get(&promised, name);
    if (future) {
        class_table_redirect(cls, memcpy(future, cls, sizeof *cls));
        cls = future;
    }
    bind_lasting(name, cls);
    return cls;
}

Class class_table_instance_of(Class meta) {
    const char *name = reader_class_name(meta);
    Class cls = (Class)address_map_get(duplicates, meta);
    if (!cls) cls = class_table_find(name);
    if (!cls || class_meta(cls) != meta)
        fatal("class %s is in use, but %s was never loaded as Objective-C", name, origin_of(meta));
    return cls;
}

Class *class_table_copy(size_t *count) {
    size_t room = classes.count + passing_names_count() + 1, position = 0;
    for (struct address_map_cursor each = {}; address_map_next(duplicates, &each);) room++;
    Class *all = memory_zeroed(room * sizeof *all), *next = passing_names_copy(all);
    for (void *value; (value = name_table_next(&classes, &position));) *next++ = class_in(value);
    for (struct address_map_cursor each = {}; address_map_next(duplicates, &each);)
        *next++ = (Class)each.value;
    *count = next - all;
    return all;
}
