// Tagged pointers: objects that live in the pointer itself. Part of <objc/objc-internal.h>.
//
// Both targets use this form, after an exclusive or with `objc_debug_taggedpointer_obfuscator`:
//
//     tags 0 to 6      payload:60               tag:3  1
//     tags 8 to 263    payload:52  (tag - 8):8  111    1
#ifndef _OBJC_TAGGED_H
#define _OBJC_TAGGED_H
#pragma GCC system_header

#include <objc/objc.h>

#define OBJC_HAVE_TAGGED_POINTERS 1
#define OBJC_MSB_TAGGED_POINTERS 0
#define OBJC_SPLIT_TAGGED_POINTERS 0

/// A tag stands for a class. Foundation takes those that are named after its classes.
typedef OBJC_ENUM(uint16_t, objc_tag_index_t){
    OBJC_TAG_NSAtom = 0,
    OBJC_TAG_1 = 1,
    OBJC_TAG_NSString = 2,
    OBJC_TAG_NSNumber = 3,
    OBJC_TAG_NSIndexPath = 4,
    OBJC_TAG_NSManagedObjectID = 5,
    OBJC_TAG_NSDate = 6,
    OBJC_TAG_RESERVED_7 = 7,
    OBJC_TAG_RESERVED_264 = 264,

    OBJC_TAG_First60BitPayload = 0,
    OBJC_TAG_Last60BitPayload = 6,
    OBJC_TAG_First52BitPayload = 8,
    OBJC_TAG_Last52BitPayload = 263,
};

#define _OBJC_TAG_MASK 1UL
#define _OBJC_TAG_INDEX_SHIFT 1
#define _OBJC_TAG_INDEX_MASK 7UL
#define _OBJC_TAG_PAYLOAD_LSHIFT 0
#define _OBJC_TAG_PAYLOAD_RSHIFT 4
#define _OBJC_TAG_EXT_MASK 15UL
#define _OBJC_TAG_EXT_INDEX_SHIFT 4
#define _OBJC_TAG_EXT_INDEX_MASK 255UL
#define _OBJC_TAG_EXT_PAYLOAD_LSHIFT 0
#define _OBJC_TAG_EXT_PAYLOAD_RSHIFT 12

/// Random for each process, with bit 0 clear; 0 under `OBJC_DISABLE_TAG_OBFUSCATION`.
OBJC_EXPORT uintptr_t objc_debug_taggedpointer_obfuscator;
/// 1, or 0 under `OBJC_DISABLE_TAGGED_POINTERS`.
OBJC_EXPORT uintptr_t objc_debug_taggedpointer_mask;

/// Makes `cls` the class of a tag. A tag that is out of range, or another class's, is fatal.
OBJC_EXPORT void _objc_registerTaggedPointerClass(objc_tag_index_t tag, Class _Nonnull cls);
/// The class of a tag, or Nil.
OBJC_EXPORT Class _Nullable _objc_getClassForTag(objc_tag_index_t tag);

/// Whether tagged pointers may be made in this process.
static inline bool _objc_taggedPointersEnabled(void) { return objc_debug_taggedpointer_mask != 0; }

static inline bool _objc_isTaggedPointer(const void *_Nullable ptr) {
    return (uintptr_t)ptr & _OBJC_TAG_MASK;
}

static inline bool _objc_isTaggedPointerOrNil(const void *_Nullable ptr) {
    return _objc_isTaggedPointer(ptr) || !ptr;
}

/// Applies the obfuscation to bits in the form above.
static inline void *_Nonnull _objc_encodeTaggedPointer(uintptr_t bits) {
    return (void *)(bits ^ objc_debug_taggedpointer_obfuscator);
}

/// Removes the obfuscation.
static inline uintptr_t _objc_decodeTaggedPointer(const void *_Nullable ptr) {
    return (uintptr_t)ptr ^ objc_debug_taggedpointer_obfuscator;
}

/// The object with this tag and payload. Payload bits that do not fit are dropped.
static inline void *_Nonnull _objc_makeTaggedPointer(objc_tag_index_t tag, uintptr_t payload) {
    uintptr_t index = tag;
    return _objc_encodeTaggedPointer(index < 8 ? payload << 4 | index << 1 | 1
                                               : payload << 12 | (index - 8) << 4 | 15);
}

static inline objc_tag_index_t _objc_getTaggedPointerTag(const void *_Nullable ptr) {
    uintptr_t bits = _objc_decodeTaggedPointer(ptr);
    return (objc_tag_index_t)((bits & 15) == 15 ? 8 + (bits >> 4 & 255) : bits >> 1 & 7);
}

/// The payload, extended with zeros.
static inline uintptr_t _objc_getTaggedPointerValue(const void *_Nullable ptr) {
    uintptr_t bits = _objc_decodeTaggedPointer(ptr);
    return bits >> ((bits & 15) == 15 ? 12 : 4);
}

/// The payload, extended with its sign.
static inline intptr_t _objc_getTaggedPointerSignedValue(const void *_Nullable ptr) {
    intptr_t bits = (intptr_t)_objc_decodeTaggedPointer(ptr);
    return bits >> ((bits & 15) == 15 ? 12 : 4);
}

#endif
