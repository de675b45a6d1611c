// Finding classes and images.
#include "base/fatal.h"
#include "base/image_path.h"
#include "base/memory.h"
#include "block/block.h"
#include "loader/image.h"
#include "model/class_table.h"

#include <Block_private.h>
#include <dlfcn.h>
#include <link.h>
#include <objc/objc-internal.h>
#include <string.h>

static BOOL default_class_hook(const char *name, Class *cls) {
    return (*cls = reader_find_class(name)) != Nil;
}

// A future class, or one that the linker copied into the program, is not where it was compiled. Its
// name is.
static BOOL default_image_name_hook(Class cls, const char **name) {
    const struct class_rw *rw = class_realized(cls);
    return (*name = rw->is_built ? NULL : image_path(rw->name)) != NULL;
}

static _Atomic objc_hook_getClass class_hook = default_class_hook;
static _Atomic objc_hook_getImageName image_name_hook = default_image_name_hook;

// The old hook is handed out before the new one can run.
void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *old) {
    *old = class_hook;
    while (!atomic_compare_exchange_weak(&class_hook, old, hook)) continue;
}

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *old) {
    *old = image_name_hook;
    while (!atomic_compare_exchange_weak(&image_name_hook, old, hook)) continue;
}

// The names that this thread is asking the hooks about: a hook may look its own name up.
struct question {
    const struct question *outer;
    const char *name;
};
static thread_local const struct question *open_questions;

static void close_question(const struct question *question) { open_questions = question->outer; }

static SLOW Class ask_hooks(const char *name) {
    for (const struct question *open = open_questions; open; open = open->outer)
        if (strcmp(open->name, name) == 0) return Nil;
    CLEANUP(close_question) const struct question question = {open_questions, name};
    open_questions = &question;
    Class cls = Nil;
    if (!class_hook(name, &cls) || !cls) return Nil;
    class_realized(cls);
    return cls;
}

FAST Class find_class(const char *name, bool asks_hooks) {
    if (!name) return Nil;
    Class cls = class_table_find_realized(name);
    if (cls || !asks_hooks) return cls;
    // Only under GNU conventions can the default hook run the program's code.
    return !ABI_GNU_REFLECTION && class_hook == default_class_hook ? reader_find_class(name)
                                                                   : ask_hooks(name);
}

Class objc_getClass(const char *name) { return find_class(name, true); }

Class objc_lookUpClass(const char *name) { return find_class(name, ABI_LOOK_UP_ASKS_HOOKS); }

Class objc_getMetaClass(const char *name) {
    Class cls = objc_getClass(name);
    return cls ? class_meta(cls) : Nil;
}

Class objc_getRequiredClass(const char *name) {
    Class cls = objc_getClass(name);
    if (!cls) fatal("link error: class '%s' not found", name ? name : "(null)");
    return cls;
}

Class objc_getFutureClass(const char *name) {
    if (!name) fatal("objc_getFutureClass: the name is null");
    classes_lock();
    Class cls = class_table_promise(name);
    classes_unlock();
    return cls;
}

// A copied list is null when it is empty.
static void *hand_over(void *list, size_t length, unsigned *count) {
    if (count) *count = length;
    if (length) return list;
    free(list);
    return NULL;
}

Class *objc_copyClassList(unsigned *count) {
    size_t length;
    classes_lock();
    Class *all = class_table_copy(&length);
    classes_unlock();
    return hand_over(all, length, count);
}

int objc_getClassList(Class *buffer, int room) {
    unsigned count;
    Class *all = objc_copyClassList(&count);
    for (int i = 0; buffer && i < room && (unsigned)i < count; i++) buffer[i] = all[i];
    free(all);
    return (int)count;
}

const char *class_getImageName(Class cls) {
    const char *name = NULL;
    return cls && image_name_hook(cls, &name) ? name : NULL;
}

const char **objc_copyImageNames(unsigned *count) {
    const struct image *first = image_first();
    size_t length = 0;
    for (const struct image *image = first; image; image = image->next) length++;
    const char **names = memory_zeroed((length + 1) * sizeof *names), **next = names + length;
    for (const struct image *image = first; image; image = image->next)
        *--next = image_path(image->address);
    return hand_over(names, length, count);
}

Class *objc_copyClassesForImage(const char *path, unsigned *count) {
    const struct image *image = path ? image_first() : NULL;
    while (image && strcmp(image_path(image->address), path) != 0) image = image->next;
    if (!image) return hand_over(NULL, 0, count);
    Class *classes = memory_zeroed((image->class_count + 1) * sizeof *classes);
    size_t length = 0;
    for (size_t i = 0; i < image->class_count; i++)
        if (image->classes[i]) classes[length++] = image->classes[i];
    return hand_over(classes, length, count);
}

const char **objc_copyClassNamesForImage(const char *path, unsigned *count) {
    void **list = (void **)objc_copyClassesForImage(path, count);
    for (void **entry = list; entry && *entry; entry++) *entry = (void *)class_getName(*entry);
    return (const char **)list;
}

// A handle from dlopen is the image's link map.
static Class *classes_to_enumerate(const void *handle, const void *caller) {
    if (handle == OBJC_DYNAMIC_CLASSES) return objc_copyClassList(NULL);
    const void *address = handle ? ((const struct link_map *)handle)->l_ld : caller;
    return objc_copyClassesForImage(image_path(address), NULL);
}

static bool conforms(Class cls, Protocol *protocol) {
    while (cls && !class_conformsToProtocol(cls, protocol)) cls = class_super(cls);
    return cls;
}

static bool was_built_by_program(Class cls) {
    return class_flags(cls) & CLASS_REALIZED && class_rw(cls)->is_built &&
           !class_descends_from(cls, block_base_class);
}

static void free_classes(Class **classes) { free(*classes); }

void objc_enumerateClasses(const void *image, const char *prefix, Protocol *protocol,
                           Class ancestor, const void *block) {
    CLEANUP(free_classes) Class *classes = classes_to_enumerate(image, __builtin_return_address(0));
    void (*invoke)(const void *, Class, BOOL *) = (void *)((struct Block_layout *)block)->invoke;
    BOOL stop = NO;
    for (Class *cls = classes; cls && *cls && !stop; cls++) {
        if (image == OBJC_DYNAMIC_CLASSES && !was_built_by_program(*cls)) continue;
        if (prefix && strncmp(class_getName(*cls), prefix, strlen(prefix)) != 0) continue;
        if (ancestor && !class_descends_from(class_getSuperclass(*cls), ancestor)) continue;
        if (!protocol || conforms(*cls, protocol)) invoke(block, *cls, &stop);
    }
}
