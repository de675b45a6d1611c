#include "model/protocol.h"

#include "base/address_map.h"
#include "base/memory.h"
#include "base/name_table.h"

#include <stdlib.h>

static struct name_table registered;

struct objc_protocol *protocol_find(const char *name) { return name_table_get(&registered, name); }

struct objc_protocol *protocol_next(size_t *position) {
    return name_table_next(&registered, position);
}

struct objc_protocol *protocol_make(const char *name) {
    struct objc_protocol *protocol = memory_zeroed(sizeof *protocol);
    protocol->isa = reader_protocol_class();
    protocol->name = name_table_add(&registered, name, true);
    protocol->is_under_construction = true;
    return protocol;
}

void protocol_register(struct objc_protocol *protocol) {
    protocol->is_under_construction = false;
    if (!protocol_find(protocol->name)) name_table_set(&registered, protocol->name, protocol);
}

static bool is_compiled_record(const void *protocol) {
    return ((const struct objc_protocol *)protocol)->isa != reader_protocol_class();
}

struct objc_protocol *protocol_for_record(const void *record) {
    if (!is_compiled_record(record)) return (struct objc_protocol *)record;
    const char *name = ((const char *const *)record)[1];
    struct objc_protocol *protocol = protocol_find(name);
    if (protocol) return protocol;
    protocol = protocol_make(name);
    atomic_init(&protocol->unread_record, record);
    protocol_register(protocol);
    return protocol;
}

struct span *protocols_adopt_compiled(const struct span *records) {
    for (size_t i = 0; i < records->count; i++) {
        void **entry = span_at(records, i), *protocol = protocol_for_record(*entry);
        if (*entry != protocol) *entry = protocol; // a class and its metaclass share one list
    }
    return span_copy(records);
}

static SLOW struct objc_protocol *read_contents(struct objc_protocol *protocol) {
    classes_lock();
    protocol = protocol_for_record(protocol);
    if (protocol->unread_record) reader_read_protocol(protocol, protocol->unread_record);
    atomic_store_explicit(&protocol->unread_record, NULL, memory_order_release);
    classes_unlock();
    return protocol;
}

struct objc_protocol *protocol_contents(const void *record_or_protocol) {
    struct objc_protocol *protocol = (struct objc_protocol *)record_or_protocol;
    // Acquire: the record is cleared once its contents are in place.
    bool is_read = !is_compiled_record(protocol) &&
                   !atomic_load_explicit(&protocol->unread_record, memory_order_acquire);
    return likely(is_read) ? protocol : read_contents(protocol);
}

struct search {
    protocol_examiner *examine;
    const void *question;
    size_t visits;
    struct address_map *visited;
};

// Protocols that share ancestors can have exponentially many paths. Few searches get that far.
static const void *search_each(const struct span *protocols, struct search *search) {
    enum { VISITS_UNRECORDED = CHECKING ? 0 : 64 };
    SPAN_FOR_EACH (void **, entry, protocols) {
        if (*entry == search->question) return *entry;
        if (unlikely(++search->visits > VISITS_UNRECORDED) &&
            address_map_set(&search->visited, *entry, 1))
            continue;
        struct objc_protocol *protocol = protocol_contents(*entry);
        const void *answer = NULL;
        if (search->examine) answer = search->examine(protocol, search->question);
        if (!answer && protocol->protocols) answer = search_each(protocol->protocols, search);
        if (answer) return answer;
    }
    return NULL;
}

const void *protocols_search(const struct span *protocols, protocol_examiner *examine,
                             const void *question) {
    struct search search = {.examine = examine, .question = question};
    const void *answer = search_each(protocols, &search);
    if (unlikely(search.visited)) free(search.visited);
    return answer;
}

struct protocol_method *protocol_add_methods(struct objc_protocol *protocol, bool required,
                                             bool instance, size_t count) {
    if (!count) return NULL;
    size_t size = sizeof(struct protocol_method);
    struct span *span = span_make(size, (count - 1) * size);
    span->count = count;
    span_append(&protocol->methods[required][instance], span);
    return span->first;
}
