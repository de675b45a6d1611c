// What each ABI supplies beside its abi.h: readers of compiled records, and its own conventions.
//
// Those that take a class_rw or a description run under the class lock.
#pragma once

#include "base/span.h"

#include <objc/runtime.h>

struct class_rw;
struct objc_protocol;

// A span of protocols holds pointers to compiled records, each with its name in its second word.
// The core replaces them in place by its own protocols.
struct members {
    struct span methods, properties, protocols;
};

struct class_description {
    const char *name;
    bool is_meta, is_root;
    struct span ivars;
    struct members members;
    // Override groups (overrides.h) in which this record's own methods are the runtime's defaults.
    unsigned vouched;
};

struct category_description {
    const char *name;
    struct members of_instances, of_class;
};

enum ownership { OWNERSHIP_UNKNOWN, OWNERSHIP_STRONG, OWNERSHIP_WEAK, OWNERSHIP_UNRETAINED };

// Once, after the switches, heap and selectors are ready, and before any image loads.
void reader_start(void);

// Both for a class or metaclass that is not yet realized.
const char *reader_class_name(Class cls);
void reader_describe_class(Class cls, struct class_description *description);

// Places the ivars after the superclass's, which is null or laid out. Sets rw's `ro`,
// `ivars_start`, `instance_size` and `alignment` (of its own ivars), and what it knows of layouts
// and ARC.
void reader_lay_out(Class cls, struct class_rw *rw, const struct class_rw *superclass);

// The class's flags, size or superclass changed, or it was just built at run time.
void reader_class_changed(Class cls, const struct class_rw *rw);

void reader_describe_category(const void *record, struct category_description *description);

// Fills a protocol from its compiled record, through protocol.h.
void reader_read_protocol(struct objc_protocol *protocol, const void *record);
Class reader_protocol_class(void);

// The selector for a key of selector.h. `types` may be null.
SEL reader_selector(const char *key, const char *types);

// Makes each compiled method's name a registered selector.
void reader_register_methods(const struct span *methods);

// How the word at `offset` in an instance is owned. It lies in `ivar`, which `cls` declares.
enum ownership reader_ivar_ownership(Class cls, Ivar ivar, size_t offset);
void reader_set_ivar_alignment(Ivar ivar, unsigned alignment_log2);

// The code for a message that has no method. It may replace the receiver, which may be nil.
IMP reader_forward(id *receiver, SEL selector, bool returns_in_memory);

// A last chance for a name that the class table lacks. Nil if there is no such class.
Class reader_find_class(const char *name);

// A class or method was not found. Stops the program if an image that was never loaded is why.
void reader_explain_absence(void);
