// Loading an image, from the constructor that clang gives it. Classes stay unrealized.
//
// The loader lock guards the categories that wait for a class from some later image.
#include "loader/image.h"
#include "base/elf_image.h"
#include "base/fatal.h"
#include "base/memory.h"
#include "cpu.h"
#include "gnustep.h"
#include "loader/load.h"
#include "loader/rival.h"
#include "loader/start.h"
#include "model/cache.h"
#include "model/class_table.h"
#include "model/members.h"
#include "model/protocol.h"
#include "model/realize.h"
#include "model/selector.h"
#include "near/lent/lend.h"
#include "typed_selector.h"

#include <gnustep/objc/developer.h>
#include <gnustep/objc/hooks.h>
#include <gnustep/objc/objc-gnustep-abi.h>
#include <gnustep/objc/objc-gnustep.h>

#define FOR_EACH(entry, image, section)                                                            \
    for (auto entry = (image)->section; entry < (image)->section##_end; entry++)

// What `version` becomes: several of an image's object files may each bring the constructor.
#define ALREADY_LOADED UINT64_MAX

void (*_objc_load_callback)(Class cls, struct objc_category *category);

struct unattached {
    struct unattached *next;
    const struct objc_category *category;
};

static struct unattached *unattached_categories;
static _Atomic enum objc_developer_mode_np developer_mode;

void objc_setDeveloperMode_np(enum objc_developer_mode_np mode) { developer_mode = mode; }

// What a send or object_getClass reads even of a class that is not realized.
static void prepare_class(Class cls) {
    if (class_flags(cls) & CLASS_REALIZED) return;
    Class meta = cls->isa, top = cls;
    while (top->superclass && !top->isa->isa) top = top->superclass;
    meta->isa = top->isa->isa ? top->isa->isa : top->isa;
    cls->cache = meta->cache = &empty_cache.table;
    cls->has_selector_keys = meta->has_selector_keys = true;
}

static void replace_methods(Class original, Class newer) {
    class_realize_locked(original);
    struct class_description description;
    reader_describe_class(newer, &description);
    members_attach(original, &(struct members){.methods = description.members.methods});
}

static void reload_classes(const struct objc_init *image) {
    FOR_EACH (cls, image, classes) {
        Class original = *cls ? class_table_find((*cls)->name) : Nil;
        if (!original || original == *cls) continue;
        replace_methods(original, *cls);
        replace_methods(class_meta(original), class_meta(*cls));
    }
}

static void register_definitions(struct objc_init *image) {
    FOR_EACH (cls, image, classes)
        if (*cls) prepare_class(*cls);
    image_add(image, image->classes, image->classes_end - image->classes);
    // Code may read an offset with no instance, and so before the class is realized.
    FOR_EACH (cls, image, classes)
        if (*cls) reader_place_ivars(*cls);
    if (developer_mode == objc_developer_mode_developer) reload_classes(image);
    if (class_table_has_redirections())
        FOR_EACH (cls, image, class_references)
            if (*cls) *cls = class_table_follow(*cls);

    FOR_EACH (protocol, image, protocols)
        if (protocol->name) protocol_for_record(protocol);
    FOR_EACH (protocol, image, protocol_references)
        if (*protocol) *protocol = protocol_for_record(*protocol);
    // A literal's ivars may be read before it gets a message, so their offsets must be final.
    FOR_EACH (string, image, strings)
        if (string->isa) class_realize_locked(string->isa);
}

static bool has_load(struct method_list *methods) {
    for (int i = 0; methods && i < methods->count; i++) {
        Method method = (Method)((char *)&methods->first + i * methods->stride);
        if (selector_key(method->name) == known_keys.load) return true;
    }
    return false;
}

static bool try_attach(const struct objc_category *category) {
    Class cls = class_table_find(category->class_name);
    if (!cls) return false;
    classes_lock();
    category_attach(cls, category);
    classes_unlock();
    if (has_load(category->class_methods)) load_schedule_category(cls, category);
    return true;
}

static void attach_categories(const struct objc_init *image) {
    struct unattached **end = &unattached_categories;
    while (*end) {
        struct unattached *waiting = *end;
        if (try_attach(waiting->category)) {
            *end = waiting->next;
            free(waiting);
        } else {
            end = &waiting->next;
        }
    }
    FOR_EACH (category, image, categories) {
        if (!category->class_name || try_attach(category)) continue;
        *end = memory_copy(&(struct unattached){NULL, category}, sizeof(struct unattached));
        end = &(*end)->next;
    }
}

static void load(struct objc_init *image) {
    selector_intern_all((const char **)image->selectors, image->selectors_end - image->selectors,
                        sizeof *image->selectors / sizeof(char *));
    typed_selectors_add_image(image);
    classes_lock();
    register_definitions(image);
    classes_unlock();
    FOR_EACH (cls, image, classes)
        if (*cls && has_load((*cls)->isa->methods)) load_schedule_class(*cls);
    attach_categories(image);
    FOR_EACH (alias, image, aliases)
        if (alias->name) class_registerAlias_np(*alias->cls, alias->name);
    base_adapt(image);

    load_run_scheduled();
    FOR_EACH (cls, image, classes)
        if (*cls && _objc_load_callback) _objc_load_callback(*cls, NULL);
}

void __objc_load(struct objc_init *image) {
    if (image->version == ALREADY_LOADED) return;
    if (image->version != 0) rival_refuse_image(image, "a later GNUstep ABI than 2.2");
    image->version = ALREADY_LOADED;
    runtime_start();
    elf_pin_image(image);
    if (CPU_HAS_NEAR_CALLS) near_lend_to(image);
    loader_lock();
    load(image);
    loader_unlock();
}

// What the constructor of an image for Apple's ABI calls.
OBJC_VISIBLE void _objc_image_init_v1(void *record);

void _objc_image_init_v1(void *record) { rival_refuse_image(record, "Apple's ABI"); }
