#include "inspect/wording.h"

#include "base/image_path.h"
#include "base/options.h"
#include "inspect/classes.h"
#include "model/overrides.h"
#include "object/alloc.h"
#include "object/refcount.h"

#define FACT(label, detail, ...) ((struct words){TRACE_FACT, label, NULL, detail, __VA_ARGS__})
#define DECISION(label, ...) ((struct words){TRACE_DECISION, label, __VA_ARGS__})

static struct words awz_decision(Class cls, bool is_custom) {
    const char *label = "hasCustomAWZ?", *name = classes_name(cls);
    if (!is_custom) return DECISION(label, "no", .detail = "no message is needed");
    if (!(class_flags(cls) & CLASS_INITIALIZED))
        return DECISION(label, "yes", "{a} is not yet initialized", .names = {name});
    struct culprit culprit = classes_culprit(class_meta(cls), GROUP_AWZ);
    name = classes_name(culprit.owner);
    if (culprit.key)
        return DECISION(label, "yes", "custom +{b} in {a}", .names = {name, culprit.key});
    if (class_rw(culprit.owner)->vouched & GROUP_AWZ)
        return DECISION(label, "yes", "{a}'s +alloc or +allocWithZone: was replaced",
                        .names = {name});
    return DECISION(label, "yes", "the root class {a} counts as custom", .names = {name});
}

static struct words isa_decision(Class cls, bool is_packed) {
    const char *label = "canAllocNonpointer?", *name, *reason = classes_raw_isa_reason(cls, &name);
    if (is_packed) return DECISION(label, "yes", .detail = "the isa will be packed");
    return DECISION(label, "no", reason ? reason : "raw isa: a zone was given", .names = {name});
}

// Large sizes fold together within a factor of two, or every length of string would be shown.
static struct words sizes(Class cls, size_t extra, size_t size) {
    size_t unaligned = class_rw(cls)->instance_size;
    return FACT("size",
                extra ? "{0} → {1} → {2} bytes (ivars, word_align, align16 with {3} extra)"
                      : "{0} → {1} → {2} bytes (ivars, word_align, align16)",
                .values = {unaligned, word_align(unaligned), size, extra},
                .variety = size <= HEAP_LARGEST_DIRECT ? size : 1 + 2U * __builtin_clzl(size));
}

static struct words about_object(const char *label, const char *detail, id object, uintptr_t one,
                                 uintptr_t two) {
    return FACT(label, detail, .names = {classes_name(class_of(object))},
                .values = {(uintptr_t)object, one, two});
}

static struct words count_change(id object, bool up) {
    const char *label = up ? "retain" : "release";
    if (classes_is_meta(isa_class_of(object)))
        return about_object(label, "the class {a}, which has no count", object, 0, 0);
    uintptr_t count = refcount_of(object);
    if (!count) return about_object(label, "{a} {x0}, which is deallocating", object, 0, 0);
    struct words words =
        about_object(label, "{a} {x0}, count {1} → {2}", object, count, up ? count + 1 : count - 1);
    words.variety = !up && count == 1;
    return words;
}

static struct words method_found(Class cls, SEL selector) {
    const char *key = selector_key(selector);
    Class owner = classes_definer(cls, key);
    if (!owner) return (struct words){TRACE_CALL, "_objc_msgForward", .detail = "(no method)"};
    return (struct words){TRACE_CALL, classes_is_meta(owner) ? "+[{a} {b}]" : "-[{a} {b}]",
                          .names = {classes_name(owner), key}};
}

static struct words loading(enum probe_event event, const void *subject, uintptr_t a) {
    if (event == PROBE_IMAGE) {
        const char *path = image_path(subject);
        return FACT("load image", "{a}, with {0} classes", .names = {path ? basename(path) : "?"},
                    .values = {a});
    }
    const char *name = classes_name((Class)subject), *category = (const char *)a;
    if (event == PROBE_REALIZE) return FACT("realizeClass", "{a}", .names = {name});
    if (event == PROBE_CATEGORY)
        return FACT("attach category", "{a}({b})", .names = {name, category});
    return FACT(category ? "+[{a}({b}) load]" : "+[{a} load]", NULL, .names = {name, category});
}

struct words wording_of(enum probe_event event, const void *subject, uintptr_t a, uintptr_t b) {
    id object = (id)subject;
    Class cls = (Class)subject;
    switch (event) {
    case PROBE_AWZ_DECISION: return awz_decision(cls, a);
    case PROBE_ISA_DECISION: return isa_decision(cls, a);
    case PROBE_SIZE: return sizes(cls, a, b);
    case PROBE_MEMORY:
        return FACT("memory",
                    range_contains(subject) ? "{1} zeroed bytes at {x0}, from the slab heap"
                                            : "{1} zeroed bytes at {x0}, from calloc",
                    .values = {(uintptr_t)subject, a});
    case PROBE_ISA:
        return FACT("isa written", isa_is_packed(a) ? "{x0}, packed" : "{x0}, raw", .values = {a});
    case PROBE_FREE:
        return FACT("free", options.zombies ? "{x0} is kept as a zombie" : "{x0}",
                    .values = {(uintptr_t)subject});
    case PROBE_RETAIN:
    case PROBE_RELEASE: return count_change(object, event == PROBE_RETAIN);
    case PROBE_AUTORELEASE: return about_object("autorelease", "{a} {x0}", object, 0, 0);
    case PROBE_POOL_PUSH: return (struct words){TRACE_FACT, .label = "objc_autoreleasePoolPush"};
    case PROBE_POOL_POP: return (struct words){TRACE_FACT, .label = "objc_autoreleasePoolPop"};
    case PROBE_WEAK_REGISTER: return about_object("weak store", "{a} {x0} into {x1}", object, a, 0);
    case PROBE_WEAK_FORGET:
        return about_object("weak forget", "{a} {x0} leaves {x1}", object, a, 0);
    case PROBE_WEAK_ZERO: return about_object("weak zero", "{x1} held {a} {x0}", object, a, 0);
    case PROBE_WEAK_LOAD:
        if (!object) return FACT("weak load", "nil from {x0}", .values = {a});
        return about_object("weak load", "{a} {x0} from {x1}", object, a, 0);
    case PROBE_IMAGE:
    case PROBE_REALIZE:
    case PROBE_CATEGORY:
    case PROBE_LOAD: return loading(event, subject, a);
    case PROBE_LOOKUP: return DECISION("method cache", .answer = b ? "hit" : "miss");
    case PROBE_IMP: return method_found(cls, (SEL)a);
    default: return (struct words){};
    }
}
