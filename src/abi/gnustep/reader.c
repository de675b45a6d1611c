// Reads the GNUstep ABI's compiled records for the core. See model/reader.h.
#include "base/fatal.h"
#include "base/memory.h"
#include "gnustep.h"
#include "model/class_table.h"
#include "model/protocol.h"
#include "model/selector.h"

#include <string.h>

static_assert(sizeof(struct objc_class) == 17 * sizeof(void *), "as clang emits it");
static_assert(offsetof(struct objc_class, protocols) == 13 * sizeof(void *), "as clang emits it");

#define SPAN_OF(list)                                                                              \
    ((list) ? (struct span){.first = &(list)->first,                                               \
                            .count = (list)->count,                                                \
                            .stride = (list)->stride}                                              \
            : (struct span){.count = 0})

static struct span protocols_span(struct protocol_list *list) {
    return list ? (struct span){.first = &list->first,
                                .count = list->count,
                                .stride = sizeof(void *)}
                : (struct span){.count = 0};
}

const char *reader_class_name(Class cls) { return cls->name; }

// A superclass may lie in an image whose constructor has yet to run.
static void give_keys_early(Class cls) {
    struct span methods = SPAN_OF(cls->methods);
    for (size_t i = 0; i < methods.count; i++) {
        SEL name = ((Method)span_at(&methods, i))->name;
        name->name = selector_intern(name->name, false);
    }
}

void reader_describe_class(Class cls, struct class_description *description) {
    if (!cls->has_selector_keys) give_keys_early(cls);
    bool is_meta = cls->info & INFO_META;
    *description = (struct class_description){
        .name = cls->name,
        .is_meta = is_meta,
        .is_root = !is_meta && !cls->superclass,
        .ivars = SPAN_OF(cls->ivars),
        .members = {SPAN_OF(cls->methods), SPAN_OF(cls->properties),
                    protocols_span(cls->protocols)},
    };
}

static size_t alignment_of(Ivar ivar) {
    return (size_t)1 << (ivar->flags >> IVAR_ALIGNMENT_SHIFT & IVAR_ALIGNMENT_MASK);
}

// A compiled offset counts from the superclass's size as the compiler knew it, which it does not
// record, so each ivar is placed afresh. Bit-fields that start in one byte must stay together.
size_t reader_place_ivars(Class cls) {
    if (cls->has_offsets) return cls->instance_size;
    cls->has_offsets = true;
    Class superclass = class_table_follow(cls->superclass);
    size_t end = superclass ? reader_place_ivars(superclass) : 0;
    struct span ivars = SPAN_OF(cls->ivars);
    int32_t previous_compiled = 0;
    for (size_t i = 0; i < ivars.count; i++) {
        Ivar ivar = span_at(&ivars, i), previous = i ? span_at(&ivars, i - 1) : NULL;
        bool shares_byte = previous && previous->size && *ivar->offset == previous_compiled;
        size_t offset = shares_byte ? (size_t)*previous->offset : round_up(end, alignment_of(ivar));
        previous_compiled = *ivar->offset;
        *ivar->offset = (int32_t)offset;
        if (offset + ivar->size > end) end = offset + ivar->size;
    }
    // A root class need not declare its isa, but its subclasses' ivars must not overwrite that.
    return cls->instance_size = end < sizeof(Class) ? sizeof(Class) : end;
}

void reader_lay_out(Class cls, struct class_rw *rw, const struct class_rw *superclass) {
    rw->ro = cls;
    rw->version = (int)cls->version;
    if (cls->info & INFO_META) {
        rw->ivars_start = rw->instance_size = sizeof *cls;
        return;
    }
    if (cls == reader_protocol_class() || strcmp(cls->name, "NSConstantString") == 0)
        rw->own_flags |= CLASS_IMMORTAL;
    size_t size = reader_place_ivars(cls);
    if (size > INT32_MAX) fatal("instances of %s would be larger than 2 GiB", cls->name);
    rw->ivars_start = superclass ? superclass->instance_size : 0;
    rw->instance_size = size;
    SPAN_FOR_EACH (Ivar, ivar, rw->ivars.spans)
        if (alignment_of(ivar) > rw->alignment) rw->alignment = alignment_of(ivar);
}

void reader_class_changed(Class cls, const struct class_rw *rw) {
    cls->name = rw->name;
    cls->instance_size = rw->instance_size;
    // Release: a direct method that sees the flag goes on to read what +initialize wrote.
    atomic_store_explicit(&cls->info,
                          (rw->own_flags & CLASS_META ? INFO_META : 0) |
                              (rw->initialization == INITIALIZED ? INFO_INITIALIZED : 0),
                          memory_order_release);
}

void reader_describe_category(const void *record, struct category_description *description) {
    const struct objc_category *category = record;
    *description = (struct category_description){
        .name = category->name,
        .of_instances = {SPAN_OF(category->instance_methods),
                         SPAN_OF(category->instance_properties),
                         protocols_span(category->protocols)},
        .of_class = {SPAN_OF(category->class_methods),
                     SPAN_OF(category->class_properties),
                     {.count = 0}},
    };
}

static void read_declarations(struct objc_protocol *protocol, bool required, bool instance,
                              struct declaration_list *list) {
    struct span declarations = SPAN_OF(list);
    struct protocol_method *methods =
        protocol_add_methods(protocol, required, instance, declarations.count);
    for (size_t i = 0; i < declarations.count; i++) {
        const struct declaration *declaration = span_at(&declarations, i);
        SEL name = declaration->name;
        const char *key = selector_intern(name->name, false);
        if (name->name != key) name->name = key; // its image may not have been loaded yet
        methods[i] =
            (struct protocol_method){{name, (char *)name->types}, declaration->extended_types};
    }
}

void reader_read_protocol(struct objc_protocol *protocol, const void *record) {
    const struct protocol_record *compiled = record;
    struct span inherited = protocols_span(compiled->protocols);
    span_append(&protocol->protocols, protocols_adopt_compiled(&inherited));
    for (int required = 0; required < 2; required++) {
        for (int instance = 0; instance < 2; instance++) {
            read_declarations(protocol, required, instance,
                              compiled->methods[!required][!instance]);
            struct span properties = SPAN_OF(compiled->properties[!instance][!required]);
            span_append(&protocol->properties[required][instance], span_copy(&properties));
        }
    }
}

// A compiled method's own encoding has class names in it. Programs expect the plain one.
void reader_register_methods(const struct span *methods) {
    for (size_t i = 0; i < methods->count; i++) {
        Method method = span_at(methods, i);
        if (method->name->types) method->types = method->name->types;
    }
}

// Only an ivar that is itself an object has an ownership: an array or a struct has none.
enum ownership reader_ivar_ownership(Class, Ivar ivar, size_t) {
    static const enum ownership kinds[] = {OWNERSHIP_UNKNOWN, OWNERSHIP_STRONG, OWNERSHIP_WEAK,
                                           OWNERSHIP_UNRETAINED};
    return kinds[ivar->flags & IVAR_OWNERSHIP_MASK];
}

void reader_set_ivar_alignment(Ivar ivar, unsigned alignment_log2) {
    ivar->flags = alignment_log2 << IVAR_ALIGNMENT_SHIFT;
}
