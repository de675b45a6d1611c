// A33: tagged pointers are objects with no storage.
// run:
// run: OBJC_DISABLE_TAG_OBFUSCATION=YES plain
// run: OBJC_DISABLE_TAGGED_POINTERS=YES disabled
// status: abort
// stderr: {{(?i:tagged.pointers)}}
// run: taken
// status: abort
// stderr: Small
// run: reserved
// status: abort
// stderr: tag index 7 is invalid
// run: out-of-range
// status: abort
// stderr: tag index 264 is invalid
// run: unregistered
// status: abort
// stderr: payload
#include "test.h"
#include <objc/objc-gdb.h>
#include <objc/objc-sync.h>

@interface Small : NSObject
@end
@implementation Small
- (intptr_t)payload {
    return _objc_getTaggedPointerSignedValue(self);
}
- (id)retain {
    abort();
}
- (oneway void)release {
    abort();
}
- (id)autorelease {
    abort();
}
@end

@interface Extended : Small
@end
@implementation Extended
- (intptr_t)payload {
    return [super payload];
}
@end

static void check_tag(objc_tag_index_t tag, Class cls, int bits) {
    _objc_registerTaggedPointerClass(tag, cls);
    _objc_registerTaggedPointerClass(tag, cls);
    CHECK(_objc_getClassForTag(tag) == cls);
    intptr_t largest = (1L << (bits - 1)) - 1;
    intptr_t payloads[] = {0, 1, -1, largest, -largest - 1};
    for (int i = 0; i < 5; i++) {
        id object = _objc_makeTaggedPointer(tag, payloads[i]), weak = nil;
        CHECK(_objc_isTaggedPointer(object) && _objc_getTaggedPointerTag(object) == tag);
        CHECK_EQ(_objc_getTaggedPointerValue(object), payloads[i] & ((1L << bits) - 1));
        CHECK_EQ([object payload], payloads[i]);
        CHECK(object_getClass(object) == cls && [object isKindOfClass:[Small class]]);
        CHECK(objc_opt_class(object) == cls && !object_isClass(object));
        @autoreleasepool {
            CHECK(objc_retain(object) == object && objc_autorelease(object) == object);
            objc_release(object);
            objc_release(object);
            CHECK(objc_storeWeak(&weak, object) == object && objc_loadWeak(&weak) == object);
            objc_destroyWeak(&weak);
        }
        CHECK(objc_sync_enter(object) == 0 && objc_sync_exit(object) == 0);
        objc_setAssociatedObject(object, "key", object, OBJC_ASSOCIATION_RETAIN);
        CHECK(objc_getAssociatedObject(object, "key") == object);
        objc_removeAssociatedObjects(object);
        CHECK(objc_getAssociatedObject(object, "key") == nil);
    }
}

static void debugger_view(void) {
    uintptr_t small = (uintptr_t)_objc_makeTaggedPointer(1, 5);
    uintptr_t extended = (uintptr_t)_objc_makeTaggedPointer(8, 5);
    small = small >> objc_debug_taggedpointer_slot_shift & objc_debug_taggedpointer_slot_mask;
    extended >>= objc_debug_taggedpointer_ext_slot_shift;
    extended &= objc_debug_taggedpointer_ext_slot_mask;
    uintptr_t shared = (uintptr_t)_objc_makeTaggedPointer(8, 0) & 15;
    CHECK_STR(class_getName(objc_debug_taggedpointer_classes[shared]),
              "__NSUnrecognizedTaggedPointer");
    CHECK(objc_debug_taggedpointer_classes[small] == [Small class]);
    CHECK(objc_debug_taggedpointer_ext_classes[extended] == [Extended class]);
}

int main(int argc, char **argv) {
    CHECK_EQ(_objc_taggedPointersEnabled(), !chosen(argv, "disabled"));
    check_tag(OBJC_TAG_1, [Small class], 60);
    check_tag(OBJC_TAG_First52BitPayload, [Extended class], 52);
    check_tag(OBJC_TAG_Last52BitPayload, [Small class], 52);
    debugger_view();
    CHECK(_objc_getClassForTag(7) == Nil && _objc_getClassForTag(264) == Nil);
    CHECK_EQ((uintptr_t)_objc_makeTaggedPointer(1, 0x42) == 0x423, chosen(argv, "plain"));
    CHECK_EQ((uintptr_t)_objc_makeTaggedPointer(9, 0x42) == 0x4201f, chosen(argv, "plain"));

    if (chosen(argv, "taken")) _objc_registerTaggedPointerClass(1, [Extended class]);
    if (chosen(argv, "reserved")) _objc_registerTaggedPointerClass(7, [Small class]);
    if (chosen(argv, "out-of-range")) _objc_registerTaggedPointerClass(264, [Small class]);
    if (chosen(argv, "unregistered")) [(id)_objc_makeTaggedPointer(100, 0) payload];
}
