// Tagged pointers, in objc4's x86-64 form on both targets: see <objc/objc-tagged.h>. The tables are
// indexed by the obfuscated bits, so a send need not decode.
#include "tagged.h"

#include "base/fatal.h"
#include "base/options.h"
#include "model/class.h"

#include <objc/objc-gdb.h>
#include <sys/random.h>

uintptr_t objc_debug_taggedpointer_obfuscator, objc_debug_taggedpointer_mask = _OBJC_TAG_MASK;
Class objc_debug_taggedpointer_classes[16], objc_debug_taggedpointer_ext_classes[256];

const unsigned objc_debug_taggedpointer_slot_shift = 0;
const uintptr_t objc_debug_taggedpointer_slot_mask = ABI_TAG_INDEX_MASK;
const unsigned objc_debug_taggedpointer_payload_lshift = _OBJC_TAG_PAYLOAD_LSHIFT;
const unsigned objc_debug_taggedpointer_payload_rshift = _OBJC_TAG_PAYLOAD_RSHIFT;
const uintptr_t objc_debug_taggedpointer_ext_mask = _OBJC_TAG_EXT_MASK;
const unsigned objc_debug_taggedpointer_ext_slot_shift = _OBJC_TAG_EXT_INDEX_SHIFT;
const uintptr_t objc_debug_taggedpointer_ext_slot_mask = _OBJC_TAG_EXT_INDEX_MASK;
const unsigned objc_debug_taggedpointer_ext_payload_lshift = _OBJC_TAG_EXT_PAYLOAD_LSHIFT;
const unsigned objc_debug_taggedpointer_ext_payload_rshift = _OBJC_TAG_EXT_PAYLOAD_RSHIFT;

extern struct objc_class unrecognized_class __asm__("OBJC_CLASS_$___NSUnrecognizedTaggedPointer");

void tagged_start(void) {
    uintptr_t key = 0;
    if (options.disable_tagged_pointers) objc_debug_taggedpointer_mask = 0;
    // Where the kernel refuses, the stack's address is the next best secret.
    if (!options.disable_tag_obfuscation && getrandom(&key, sizeof key, GRND_NONBLOCK) < 0)
        key = (uintptr_t)&key * 0x9e3779b97f4a7c15;
    objc_debug_taggedpointer_obfuscator = key & ~_OBJC_TAG_MASK;
    tagged_classes = objc_debug_taggedpointer_classes;
    tagged_extended_classes = objc_debug_taggedpointer_ext_classes;
    tagged_extended_index = (uintptr_t)_objc_encodeTaggedPointer(_OBJC_TAG_EXT_MASK) & 15;
    tagged_classes[tagged_extended_index] = &unrecognized_class;
}

// Null for a tag that is out of range.
static Class *slot_for(objc_tag_index_t tag) {
    uintptr_t bits = (uintptr_t)_objc_makeTaggedPointer(tag, 0);
    if (tag <= OBJC_TAG_Last60BitPayload) return &tagged_classes[bits & ABI_TAG_INDEX_MASK];
    if (tag < OBJC_TAG_First52BitPayload || tag > OBJC_TAG_Last52BitPayload) return NULL;
    return &tagged_extended_classes[bits >> _OBJC_TAG_EXT_INDEX_SHIFT & _OBJC_TAG_EXT_INDEX_MASK];
}

void _objc_registerTaggedPointerClass(objc_tag_index_t tag, Class cls) {
    if (!objc_debug_taggedpointer_mask)
        fatal("tagged pointers are disabled by OBJC_DISABLE_TAGGED_POINTERS");
    Class *slot = slot_for(tag);
    if (!slot) fatal("tag index %u is invalid: tags are 0 to 6 and 8 to 263", tag);
    Class earlier = __atomic_exchange_n(slot, cls, __ATOMIC_ACQ_REL);
    if (cls && earlier && earlier != cls)
        fatal("tag index %u used for two different classes (was %s, now %s)", tag,
              class_getName(earlier), class_getName(cls));
}

Class _objc_getClassForTag(objc_tag_index_t tag) {
    Class *slot = slot_for(tag);
    return slot ? __atomic_load_n(slot, __ATOMIC_ACQUIRE) : Nil;
}
