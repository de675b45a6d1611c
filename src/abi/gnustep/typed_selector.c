// Each name has a chain of selector records: the untyped one, then one for each distinct signature.
// Compiled selectors join the chains only when something asks what signatures a name has, since
// few programs do and Base alone has thousands.
//
// Chains only grow, and are read without a lock. The selector lock guards changes.
#include "typed_selector.h"

#include "base/memory.h"
#include "model/reader.h"
#include "model/selector.h"

#include <gnustep/objc/objc-gnustep.h>
#include <string.h>

struct typing {
    struct objc_selector selector;
    struct typing *_Atomic next;
};

struct unlisted_image {
    struct unlisted_image *next;
    const struct objc_init *image;
};

// Each send reads its selector's record, so they lie close together.
// Adding a method makes a typed one, which few sends use.
static struct arena untyped_records, typed_records;
static struct unlisted_image *_Atomic unlisted_images;

static struct typing *chain_of(const char *name) { return (struct typing *)selector_untyped(name); }

// The next character that matters, with a pointer to either kind of char read as '*'.
static char next_significant(const char **types) {
    *types += strspn(*types, "rnNoORVA+-0123456789");
    char found = **types;
    bool is_string = found == '^' && ((*types)[1] == 'c' || (*types)[1] == 'C');
    if (found) *types += is_string ? 2 : 1;
    return is_string ? '*' : found;
}

bool typed_selectors_agree(const char *types, const char *other) {
    if (types == other || strcmp(types, other) == 0) return true;
    for (char found; (found = next_significant(&types)) == next_significant(&other);)
        if (!found) return true;
    return false;
}

static struct typing *search(struct typing *untyped, const char *types) {
    if (!untyped || !types) return untyped;
    struct typing *typing = untyped->next;
    while (typing && !typed_selectors_agree(typing->selector.types, types)) typing = typing->next;
    return typing;
}

static struct typing *make_typing(const char *key, const char *types) {
    struct typing typing = {.selector = {key, types}};
    return arena_copy(types ? &typed_records : &untyped_records, &typing, sizeof typing);
}

static struct typing *add_locked(const char *key, const char *types, bool copy) {
    struct typing *last = chain_of(key);
    if (!last) {
        last = make_typing(key, NULL);
        selector_set_untyped(key, &last->selector);
    }
    struct typing *typing = search(last, types);
    if (typing) return typing;
    while (last->next) last = last->next;
    struct typing *added = make_typing(key, copy ? memory_copy_string(types) : types);
    last->next = added;
    return added;
}

SEL reader_selector(const char *key, const char *types) {
    struct typing *typing = search(chain_of(key), types);
    if (typing) return &typing->selector;
    selectors_lock();
    typing = add_locked(key, types, true);
    selectors_unlock();
    return &typing->selector;
}

void typed_selectors_add_image(const struct objc_init *image) {
    struct unlisted_image *entry = memory_zeroed(sizeof *entry);
    entry->image = image;
    selectors_lock();
    entry->next = unlisted_images;
    unlisted_images = entry;
    selectors_unlock();
}

static void list_compiled_selectors(void) {
    selectors_lock();
    for (struct unlisted_image *entry = unlisted_images, *next; entry; entry = next) {
        for (SEL each = entry->image->selectors; each < entry->image->selectors_end; each++)
            if (each->name && each->types) add_locked(each->name, each->types, false);
        next = entry->next;
        free(entry);
    }
    unlisted_images = NULL;
    selectors_unlock();
}

static struct typing *first_typed(const char *name) {
    if (unlisted_images) list_compiled_selectors();
    struct typing *untyped = name ? chain_of(name) : NULL;
    return untyped ? untyped->next : NULL;
}

bool typed_selectors_conflict(const char *key, const char *types) {
    for (struct typing *typing = first_typed(key); typing; typing = typing->next)
        if (!typed_selectors_agree(typing->selector.types, types)) return true;
    return false;
}

SEL sel_registerTypedName_np(const char *name, const char *types) {
    return name ? reader_selector(selector_intern(name, true), types) : NULL;
}

const char *sel_getType_np(SEL selector) { return selector ? selector->types : NULL; }

unsigned sel_copyTypes_np(const char *name, const char **types, unsigned count) {
    unsigned found = 0;
    for (struct typing *typing = first_typed(name); typing; typing = typing->next, found++)
        if (found < count) types[found] = typing->selector.types;
    return found;
}

unsigned sel_copyTypedSelectors_np(const char *name, SEL *results, unsigned count) {
    unsigned found = 0;
    for (struct typing *typing = first_typed(name); typing; typing = typing->next, found++)
        if (found < count) results[found] = &typing->selector;
    return found;
}

SEL method_getTypedSelector_np(Method method) { return method ? method->name : NULL; }

unsigned method_get_number_of_arguments(Method method) {
    return method_getNumberOfArguments(method);
}
