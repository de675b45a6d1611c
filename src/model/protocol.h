// Protocols. There is one object for each name, whatever images hold records of it; the first
// record is read when something first asks about the protocol's contents.
#pragma once

#include "model/class.h"

struct protocol_method {
    struct objc_method_description description;
    const char *extended_types; // or null
};

struct objc_protocol {
    Class isa;
    const char *name;
    const void *_Atomic unread_record;
    bool is_under_construction;
    struct span *_Atomic protocols;
    struct span *_Atomic methods[2][2], *_Atomic properties[2][2]; // by required, then by instance
};

// The protocol with its contents read. `protocol` may also be a compiled record.
struct objc_protocol *protocol_contents(const void *protocol);

// The first answer that is not null, from a chain's protocols and all they include, depth first.
// A protocol that is itself the question is the answer, so that needs no examiner.
typedef const void *protocol_examiner(const struct objc_protocol *protocol, const void *question);
const void *protocols_search(const struct span *protocols, protocol_examiner *examine,
                             const void *question);

// Null if no protocol of that name is registered.
struct objc_protocol *protocol_find(const char *name);

// The rest need the class lock.

// The protocol for a compiled record, which is registered if its name is new.
struct objc_protocol *protocol_for_record(const void *record);

// Replaces each record in a compiled list by its protocol, and returns a span to link, or null.
struct span *protocols_adopt_compiled(const struct span *records);

// A protocol that is not yet registered. The name is copied.
struct objc_protocol *protocol_make(const char *name);
void protocol_register(struct objc_protocol *protocol);

// Appends zeroed methods, for the caller to fill in. `count` may be 0.
struct protocol_method *protocol_add_methods(struct objc_protocol *protocol, bool required,
                                             bool instance, size_t count);

// Steps through the registered protocols. `*position` starts at 0; null at the end.
struct objc_protocol *protocol_next(size_t *position);
