// Reading, adopting and building protocols.
#include "model/protocol.h"

#include "api/property.h"
#include "base/fatal.h"
#include "base/memory.h"
#include "model/selector.h"

#include <objc/objc-internal.h>

Protocol *objc_getProtocol(const char *name) {
    return name ? (Protocol *)protocol_find(name) : NULL;
}

Protocol **objc_copyProtocolList(unsigned *count) {
    classes_lock();
    size_t length = 0, position = 0;
    while (protocol_next(&position)) length++;
    Protocol **list = length ? memory_zeroed((length + 1) * sizeof *list) : NULL;
    position = 0;
    for (size_t i = 0; i < length; i++) list[i] = (Protocol *)protocol_next(&position);
    classes_unlock();
    if (count) *count = length;
    return list;
}

const char *protocol_getName(Protocol *protocol) {
    return protocol ? ((struct objc_protocol *)protocol)->name : "nil";
}

BOOL protocol_isEqual(Protocol *a, Protocol *b) {
    return a == b || (a && b && protocol_contents(a) == protocol_contents(b));
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other) {
    if (!protocol || !other) return NO;
    return protocol_isEqual(protocol, other) ||
           protocols_search(protocol_contents(protocol)->protocols, NULL, protocol_contents(other));
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol) {
    for (; cls && protocol; cls = ABI_GNU_REFLECTION ? class_super(cls) : Nil) {
        const struct span *protocols = class_realized(cls)->protocols;
        if (protocols && protocols_search(protocols, NULL, protocol_contents(protocol))) return YES;
    }
    return NO;
}

static Protocol **copy_protocols(const struct span *protocols, unsigned *count) {
    void **list = span_copy_addresses(protocols, count);
    for (void **entry = list; entry && *entry; entry++) *entry = *(void **)*entry;
    return (Protocol **)list;
}

Protocol **class_copyProtocolList(Class cls, unsigned *count) {
    return copy_protocols(cls ? class_realized(cls)->protocols : NULL, count);
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned *count) {
    return copy_protocols(protocol ? protocol_contents(protocol)->protocols : NULL, count);
}

static void add_to_list(struct span *_Atomic *protocols, struct objc_protocol *protocol,
                        void (*add)(struct span *_Atomic *, struct span *)) {
    struct span *span = span_make(sizeof protocol, 0);
    *(struct objc_protocol **)span->first = protocol;
    classes_lock();
    add(protocols, span);
    classes_unlock();
}

BOOL class_addProtocol(Class cls, Protocol *protocol) {
    if (!cls || !protocol || class_conformsToProtocol(cls, protocol)) return NO;
    add_to_list(&class_rw(cls)->protocols, protocol_contents(protocol), span_prepend);
    return YES;
}

struct member {
    const char *name; // for a method, its selector's key
    bool required, instance;
};

static const void *own_method(const struct objc_protocol *protocol, const void *question) {
    const struct member *wanted = question;
    const struct span *methods = protocol->methods[wanted->required][wanted->instance];
    SPAN_FOR_EACH (struct protocol_method *, method, methods)
        if (selector_key(method->description.name) == wanted->name) return method;
    return NULL;
}

static const void *own_property(const struct objc_protocol *protocol, const void *question) {
    const struct member *wanted = question;
    return named_scan(protocol->properties[wanted->required][wanted->instance], NAMED_PROPERTY,
                      wanted->name);
}

// The protocol itself comes before those it includes.
static const void *search_from(Protocol *protocol, protocol_examiner *examine,
                               const struct member *wanted) {
    const struct objc_protocol *contents = protocol_contents(protocol);
    return examine(contents, wanted) ?: protocols_search(contents->protocols, examine, wanted);
}

static const struct protocol_method *find_method(Protocol *protocol, SEL name, bool required,
                                                 bool instance) {
    if (!protocol || !name) return NULL;
    struct member wanted = {selector_key(name), required, instance};
    return search_from(protocol, own_method, &wanted);
}

struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL name,
                                                             BOOL required, BOOL instance) {
    const struct protocol_method *method = find_method(protocol, name, required, instance);
    return method ? method->description : (struct objc_method_description){};
}

const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name, BOOL required,
                                            BOOL instance) {
    const struct protocol_method *method = find_method(protocol, name, required, instance);
    return method ? method->extended_types : NULL;
}

struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                   BOOL required, BOOL instance,
                                                                   unsigned *count) {
    unsigned length;
    void **methods = span_copy_addresses(
        protocol ? protocol_contents(protocol)->methods[!!required][!!instance] : NULL, &length);
    struct objc_method_description *list =
        length ? memory_zeroed((length + 1) * sizeof *list) : NULL;
    for (unsigned i = 0; i < length; i++)
        list[i] = ((struct protocol_method *)methods[i])->description;
    free(methods);
    if (count) *count = length;
    return list;
}

objc_property_t protocol_getProperty(Protocol *protocol, const char *name, BOOL required,
                                     BOOL instance) {
    if (!protocol || !name) return NULL;
    struct member wanted = {name, required, instance};
    return (objc_property_t)search_from(protocol, own_property, &wanted);
}

objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned *count, BOOL required,
                                            BOOL instance) {
    return (objc_property_t *)span_copy_addresses(
        protocol ? protocol_contents(protocol)->properties[!!required][!!instance] : NULL, count);
}

objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned *count) {
    return protocol_copyPropertyList2(protocol, count, YES, YES);
}

Protocol *objc_allocateProtocol(const char *name) {
    if (!name || protocol_find(name)) return NULL;
    classes_lock();
    struct objc_protocol *protocol = protocol_make(name);
    classes_unlock();
    return (Protocol *)protocol;
}

// Null, with a warning, if the protocol can no longer change.
static struct objc_protocol *under_construction(Protocol *protocol, const char *caller) {
    struct objc_protocol *contents = protocol ? protocol_contents(protocol) : NULL;
    if (!contents || contents->is_under_construction) return contents;
    warn("%s: protocol '%s' is registered already", caller, contents->name);
    return NULL;
}

void objc_registerProtocol(Protocol *protocol) {
    struct objc_protocol *contents = under_construction(protocol, __func__);
    if (!contents) return;
    classes_lock();
    protocol_register(contents);
    classes_unlock();
}

void protocol_addProtocol(Protocol *protocol, Protocol *addition) {
    struct objc_protocol *contents = addition ? under_construction(protocol, __func__) : NULL;
    if (!contents) return;
    if (protocol_contents(addition)->is_under_construction)
        return warn("%s: protocol '%s' must be registered before it is added to another", __func__,
                    protocol_getName(addition));
    add_to_list(&contents->protocols, protocol_contents(addition), span_append);
}

void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types, BOOL required,
                                   BOOL instance) {
    struct objc_protocol *contents = under_construction(protocol, __func__);
    if (!contents || !name) return;
    classes_lock();
    protocol_add_methods(contents, required, instance, 1)->description =
        (struct objc_method_description){name, memory_copy_string(types ? types : "")};
    classes_unlock();
}

// Compilers record no property as optional, so neither does this.
void protocol_addProperty(Protocol *protocol, const char *name,
                          const objc_property_attribute_t *attributes, unsigned count,
                          BOOL required, BOOL instance) {
    struct objc_protocol *contents = under_construction(protocol, __func__);
    if (!contents || !name || (!required && !ABI_GNU_REFLECTION)) return;
    classes_lock();
    span_append(&contents->properties[!!required][!!instance],
                property_make(name, attributes, count));
    classes_unlock();
}
