// Loading: the least that must happen before an image's code runs. Classes stay unrealized.
#include "image.h"

#include "block/block.h"
#include "loader/image.h"
#include "loader/load.h"
#include "loader/start.h"
#include "model/class_table.h"
#include "model/protocol.h"
#include "model/realize.h"
#include "model/selector.h"
#include "records.h"

#include <objc/objc-abi.h>

static size_t length_of(struct section section) { return section.stop - section.start; }

#ifdef __x86_64__
struct message_ref {
    void *function;
    const char *name;
};

// The other references keep their function, which goes on to an ordinary send.
static void fixupMessageRef(struct message_ref *reference) {
    static const struct message_ref shortcuts[] = {
        {objc_alloc, known_keys.alloc},
        {objc_allocWithZone, known_keys.allocWithZone},
        {objc_retain, known_keys.retain},
        {objc_release, known_keys.release},
        {objc_autorelease, known_keys.autorelease},
    };
    reference->name = selector_intern(reference->name, false);
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++)
        if (reference->function == objc_msgSend_fixup && reference->name == shortcuts[i].name)
            reference->function = shortcuts[i].function;
}

static void fix_message_refs(struct section section) {
    for (void **entry = section.start; entry < section.stop; entry += *entry ? 2 : 1)
        if (*entry) fixupMessageRef((struct message_ref *)entry);
}
#else
static void fix_message_refs(struct section section) { (void)section; }
#endif

static void register_definitions(const struct apple_image *image) {
    selector_intern_all((const char **)image->selector_refs.start, length_of(image->selector_refs),
                        1);
    fix_message_refs(image->message_refs);
    image_add(image, (Class *)image->classes.start, length_of(image->classes));
    for (void **entry = image->protocols.start; entry < image->protocols.stop; entry++)
        if (*entry) protocol_for_record(*entry);
}

static void follow_redirections(struct section references) {
    for (void **entry = references.start; entry < references.stop; entry++)
        if (*entry) *entry = class_table_follow(*entry);
}

// Nil if it is missing.
static Class class_of_category(const struct category *category) {
    return category ? class_table_follow(category->cls) : Nil;
}

static void bind_references(const struct apple_image *image) {
    if (class_table_has_redirections()) {
        follow_redirections(image->class_refs);
        follow_redirections(image->super_refs);
    }
    for (void **entry = image->protocol_refs.start; entry < image->protocol_refs.stop; entry++)
        if (*entry) *entry = protocol_for_record(*entry);
    for (void **entry = image->categories.start; entry < image->categories.stop; entry++)
        if (class_of_category(*entry)) category_attach(class_of_category(*entry), *entry);
}

void apple_register_images(const struct apple_image *const *images, size_t count) {
    runtime_start();
    classes_lock();
    for (size_t i = 0; i < count; i++) register_definitions(images[i]);
    for (size_t i = 0; i < count; i++) bind_references(images[i]);
    classes_unlock();
    if (!block_base_class) block_start();
}

// Takes the entry out of its list, so that it is scheduled once.
static Class take_class(void **entry, Class cls) {
    classes_lock();
    cls = class_table_follow(cls);
    classes_unlock();
    *entry = NULL;
    return cls;
}

void apple_run_loads(const struct apple_image *image) {
    for (void **entry = image->load_classes.start; entry < image->load_classes.stop; entry++) {
        Class cls = *entry ? take_class(entry, *entry) : Nil;
        if (cls) load_schedule_class(cls);
    }
    for (void **entry = image->load_categories.start; entry < image->load_categories.stop;
         entry++) {
        const struct category *category = *entry;
        Class cls = category ? take_class(entry, category->cls) : Nil;
        if (cls) load_schedule_category(cls, category);
    }
    load_run_scheduled();
}
