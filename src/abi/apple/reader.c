// Reads the Apple ABI's records for the core, and states its conventions.
#include "base/fatal.h"
#include "base/memory.h"
#include "dispatch/lookup.h"
#include "loader/rival.h"
#include "model/overrides.h"
#include "model/protocol.h"
#include "model/selector.h"
#include "records.h"
#include "tagged.h"

#include <objc/message.h>
#include <string.h>

extern struct objc_class nsobject_class __asm__("OBJC_CLASS_$_NSObject");
extern struct objc_class nsobject_metaclass __asm__("OBJC_METACLASS_$_NSObject");
extern struct objc_class protocol_class __asm__("OBJC_CLASS_$_Protocol");

// What every compiled class starts with: a cache with one empty bucket. The size is fixed for ever.
OBJC_VISIBLE uintptr_t _objc_empty_cache[4];
OBJC_VISIBLE IMP _objc_empty_vtable;

void reader_start(void) { tagged_start(); }

static struct span entries_of(struct entry_list *list) {
    if (!list) return (struct span){.count = 0};
    return (struct span){
        .first = list + 1, .count = list->count, .stride = list->entry_size_and_flags & 0xfffc};
}

static struct span protocols_of(struct protocol_list *list) {
    return list ? (struct span){.first = list->entries,
                                .count = list->count,
                                .stride = sizeof(void *)}
                : (struct span){.count = 0};
}

static const struct class_ro *ro_of(Class cls) {
    if (!cls->bits)
        fatal("%p is not a class, or is one from objc_getFutureClass that is not loaded yet",
              (void *)cls);
    return cls->bits;
}

const char *reader_class_name(Class cls) { return ro_of(cls)->name; }

void reader_describe_class(Class cls, struct class_description *description) {
    const struct class_ro *ro = ro_of(cls);
    *description = (struct class_description){
        .name = ro->name,
        .is_meta = ro->flags & RO_META,
        .is_root = ro->flags & RO_ROOT,
        .ivars = entries_of(ro->ivars),
        .members = {entries_of(ro->methods), entries_of(ro->properties),
                    protocols_of(ro->protocols)},
        .vouched = cls == &nsobject_class || cls == &nsobject_metaclass ? ALL_GROUPS : 0,
    };
}

static uint32_t alignment_of(Ivar ivar) {
    return ivar->alignment_log2 == UINT32_MAX ? sizeof(void *) : 1U << ivar->alignment_log2;
}

// The ivars slide together, and only forward. An offset that stays may be in read-only memory.
void reader_lay_out(Class cls, struct class_rw *rw, const struct class_rw *superclass) {
    const struct class_ro *ro = rw->ro = ro_of(cls);
    rw->strong_layout = ro->strong_layout;
    rw->weak_layout = ro->weak_layout;
    rw->uses_arc = ro->flags & RO_ARC;
    rw->alignment = sizeof(void *);
    SPAN_FOR_EACH (Ivar, ivar, rw->ivars.spans)
        if (ivar->offset && alignment_of(ivar) > rw->alignment) rw->alignment = alignment_of(ivar);

    size_t slide = superclass && superclass->instance_size > ro->instance_start
                       ? round_up(superclass->instance_size - ro->instance_start, rw->alignment)
                       : 0;
    if (ro->instance_size + slide > INT32_MAX) fatal("class %s is larger than 2 GiB", ro->name);
    rw->ivars_start = ro->instance_start + slide;
    rw->instance_size = ro->instance_size + slide;
    SPAN_FOR_EACH (Ivar, ivar, slide ? rw->ivars.spans : NULL)
        if (ivar->offset) *ivar->offset += slide;
    if (strcmp(ro->name, "OS_object") == 0) rw->own_flags |= CLASS_RAW_ISA;
}

void reader_class_changed(Class cls, const struct class_rw *rw) { (void)cls, (void)rw; }

void reader_describe_category(const void *record, struct category_description *description) {
    const struct category *category = record;
    struct span protocols = protocols_of(category->protocols);
    *description = (struct category_description){
        category->name,
        {entries_of(category->instance_methods), entries_of(category->instance_properties),
         protocols},
        {entries_of(category->class_methods), entries_of(category->class_properties), protocols},
    };
}

void reader_read_protocol(struct objc_protocol *protocol, const void *compiled) {
    const struct protocol_record *record = compiled;
    const char **extended_types = record->extended_types;
    for (int kind = 0; kind < 4; kind++) {
        struct span methods = entries_of(record->methods[kind]);
        struct protocol_method *next =
            protocol_add_methods(protocol, kind < 2, kind % 2 == 0, methods.count);
        SPAN_FOR_EACH (Method, method, &methods) {
            SEL name = (SEL)selector_intern((const char *)method->name, false);
            *next++ = (struct protocol_method){{name, (char *)method->types},
                                               extended_types ? *extended_types++ : NULL};
        }
    }
    struct span instance_properties = entries_of(record->instance_properties);
    struct span class_properties = entries_of(record->class_properties);
    struct span protocols = protocols_of(record->protocols);
    span_prepend(&protocol->properties[true][true], span_copy(&instance_properties));
    span_prepend(&protocol->properties[true][false], span_copy(&class_properties));
    span_prepend(&protocol->protocols, protocols_adopt_compiled(&protocols));
}

Class reader_protocol_class(void) { return &protocol_class; }

SEL reader_selector(const char *key, [[maybe_unused]] const char *types) { return (SEL)key; }

void reader_register_methods(const struct span *methods) {
    if (!methods->count) return;
    selector_intern_all((const char **)&((Method)methods->first)->name, methods->count,
                        methods->stride / sizeof(char *));
}

// Each byte of a layout is the words to skip, in its high half, and then the words to take.
static bool layout_takes(const uint8_t *layout, size_t word) {
    for (; layout && *layout; layout++) {
        size_t skipped = *layout >> 4, taken = *layout & 15;
        if (word < skipped + taken) return word >= skipped;
        word -= skipped + taken;
    }
    return false;
}

enum ownership reader_ivar_ownership(Class cls, [[maybe_unused]] Ivar ivar, size_t offset) {
    const struct class_rw *rw = class_rw(cls);
    const struct class_ro *ro = rw->ro;
    if (!rw->uses_arc && !(ro && ro->flags & RO_WEAK_WITHOUT_ARC)) return OWNERSHIP_UNKNOWN;
    size_t word = (offset - round_up(rw->ivars_start, sizeof(id))) / sizeof(id);
    if (layout_takes(rw->weak_layout, word)) return OWNERSHIP_WEAK;
    if (!rw->uses_arc) return OWNERSHIP_UNKNOWN;
    return layout_takes(rw->strong_layout, word) ? OWNERSHIP_STRONG : OWNERSHIP_UNRETAINED;
}

void reader_set_ivar_alignment(Ivar ivar, unsigned alignment_log2) {
    ivar->alignment_log2 = alignment_log2;
}

IMP reader_forward([[maybe_unused]] id *receiver, [[maybe_unused]] SEL selector,
                   bool returns_in_memory) {
    return dispatch_forwarder(returns_in_memory);
}

Class reader_find_class([[maybe_unused]] const char *name) {
    reader_explain_absence();
    return Nil;
}

// What the constructor of an image for the GNUstep ABI calls.
OBJC_VISIBLE void __objc_load(void *record);

void __objc_load(void *record) { rival_refuse_image(record, "the GNUstep ABI"); }
