// Typed selectors, slots, small objects, aliases, per-object methods, and the counting calls.
// runtime: gnustep
#include "test.h"

#include <objc/blocks_runtime.h>
#include <objc/capabilities.h>
#include <objc/hooks.h>

@interface Widget : NSObject {
  @public
    unsigned low : 3, high : 12;
    int none[0];
    long double wide;
    char last;
}
@end
@implementation Widget
- (int)number {
    return 1;
}
- (int)twice:(int)value {
    return 2 * value;
}
@end
@compatibility_alias Gadget Widget;

// Its first ivar lies in the padding that ends a Widget.
@interface Snug : Widget {
  @public
    char first;
    double after;
}
@end
@implementation Snug
@end

@interface Small : NSObject
@end
@implementation Small
- (long)value {
    return (long)self >> OBJC_SMALL_OBJECT_SHIFT;
}
@end

static int seven(id self, SEL selector) { return 7; }
static int eight(id self, SEL selector) { return 8; }

static void selectors(void) {
    SEL plain = sel_registerName("twice:"), typed = sel_registerTypedName_np("twice:", "i@:i");
    CHECK(!sel_getType_np(plain) && sel_getType_np(typed)[0] == 'i');
    CHECK(sel_isEqual(plain, typed) && sel_isEqual(typed, @selector(twice:)));
    CHECK(typed == sel_registerTypedName_np("twice:", "i20@0:8i16"));
    CHECK_STR(sel_getName(typed), "twice:");
    CHECK_EQ(sel_copyTypes_np("twice:", NULL, 0), 1);
    SEL other = sel_registerTypedName_np("twice:", "d@:d"), all[3];
    CHECK_EQ(sel_copyTypedSelectors_np("twice:", all, 3), 2);
    CHECK(all[0] != all[1] && (all[0] == other || all[1] == other));
    Method method = class_getInstanceMethod([Widget class], plain);
    CHECK_STR(sel_getType_np(method_getTypedSelector_np(method)), "i20@0:8i16");
    CHECK_EQ(((int (*)(id, SEL, int))objc_msgSend)([[Widget new] autorelease], typed, 4), 8);
}

static void slots(void) {
    uint64_t version;
    struct objc_slot2 *slot = objc_get_slot2([Snug class], @selector(twice:), &version);
    CHECK((Method)slot == class_getInstanceMethod([Widget class], @selector(twice:)));
    CHECK(version && version == objc_method_cache_version);
    CHECK(objc_get_slot([Snug class], @selector(twice:))->method == slot->method);
    CHECK_STR(objc_get_slot([Snug class], @selector(twice:))->types, "i20@0:8i16");
    CHECK(!objc_get_slot2([Snug class], @selector(absent), NULL));
    class_addMethod([Snug class], @selector(twice:), (IMP)seven, "i@:i");
    CHECK(version != objc_method_cache_version);
    id snug = [[Snug new] autorelease];
    CHECK(objc_msg_lookup(snug, @selector(twice:)) == (IMP)seven);
    CHECK(objc_msg_lookup(nil, @selector(self))(nil, @selector(self)) == nil);
}

static void layout(void) {
    Snug *snug = [[Snug new] autorelease];
    snug->wide = 1.5, snug->low = 7, snug->high = 4095, snug->last = 'l', snug->first = 'f';
    snug->after = 2;
    CHECK(snug->wide == 1.5 && snug->low == 7 && snug->high == 4095 && snug->last == 'l');
    CHECK_EQ((uintptr_t)&snug->wide % 16, 0);
    id padded = class_createInstance([Snug class], 40);
    CHECK(object_getIndexedIvars(padded) == (char *)padded + class_getInstanceSize([Snug class]));
    CHECK(*(Class *)padded == [Snug class]);
    [padded release];

    void *junk[2] = {(void *)0x1234560};
    object_setClass((id)junk, [NSObject class]);
    CHECK([(id)junk class] == [NSObject class]);
}

static void small_objects(void) {
    CHECK(objc_registerSmallObjectClass_np([Small class], 5));
    CHECK(!objc_registerSmallObjectClass_np([Widget class], 5));
    id small = (id)(-42L * 8 | 5);
    CHECK(object_getClass(small) == [Small class] && [small value] == -42);
    objc_release(objc_retain(small));
    __weak id weak = small;
    CHECK(weak == small);
}

static void own_methods(void) {
    static char key;
    Widget *widget = [Widget new], *other = [[Widget new] autorelease];
    __weak id weak = widget;
    CHECK(object_addMethod_np(widget, @selector(number), (IMP)seven, "i@:"));
    CHECK([widget number] == 7 && [other number] == 1);
    CHECK(object_getClass(widget) == [Widget class] && *(Class *)widget != [Widget class]);
    objc_setAssociatedObject(widget, &key, other, OBJC_ASSOCIATION_RETAIN);

    Widget *clone = object_clone_np(widget);
    CHECK([clone number] == 7 && object_getPrototype_np(clone) == widget);
    CHECK(objc_getAssociatedObject(clone, &key) == other);
    object_replaceMethod_np(clone, @selector(number), (IMP)eight, "i@:");
    CHECK([clone number] == 8 && [widget number] == 7);
    [widget release];
    [clone release];
    CHECK(weak == nil);
}

static void counting(void) {
    id object = [NSObject new];
    void *pool = objc_autoreleasePoolPush();
    unsigned long before = objc_arc_autorelease_count_np();
    for (int round = 0; round < 2; round++) {
        objc_autorelease(objc_retain(objc_autorelease(objc_retain(object))));
        CHECK_EQ(objc_arc_autorelease_count_np() - before, 2);
        CHECK_EQ(objc_arc_autorelease_count_for_object_np(object), 2);
        objc_autoreleasePoolPop(pool); // a token survives its pop
        CHECK_EQ(object_getRetainCount_np(object), 1);
    }
    CHECK(!objc_delete_weak_refs(object) && objc_release_fast_no_destroy_np(object));
    CHECK_EQ(object_getRetainCount_np(object), 0);
    __weak id late = object;
    CHECK(late == nil && objc_delete_weak_refs(object));
    [object dealloc];
}

// As NSPointerArray treats them.
static void weak_variables_move(void) {
    id object = [NSObject new], *slots = calloc(1, sizeof(id)), stale;
    objc_storeWeak(slots, object);
    slots = realloc(slots, 1 << 20); // NOLINT(bugprone-suspicious-realloc-usage)
    stale = slots[1] = slots[0];
    CHECK(objc_loadWeakRetained(&slots[1]) == object);
    [object release];
    free(slots);
    [object release];
    for (int i = 0; i < 1000; i++) {
        id successor = [NSObject new], copy = stale;
        __weak id weak = successor;
        CHECK(weak == successor && objc_loadWeakRetained(&copy) == nil && copy == nil);
        [successor release];
    }
}

// Code without ARC autoreleases its result; a caller with ARC takes it back out of the pool.
static void claims_from_the_pool(void) {
    unsigned long before = objc_arc_autorelease_count_np();
    id object = [[NSObject new] autorelease];
    CHECK(objc_retainAutoreleasedReturnValue(object) == object);
    CHECK(objc_arc_autorelease_count_np() == before && object_getRetainCount_np(object) == 1);
    objc_autoreleaseReturnValue(object);
    CHECK_EQ(objc_arc_autorelease_count_np(), before + 1);
    CHECK(objc_retainAutoreleasedReturnValue(object) && objc_arc_autorelease_count_np() == before);
    [object release];
}

static void conventions(void) {
    Snug *snug = [[Snug new] autorelease];
    double value = 2.5, *address;
    object_setInstanceVariable(snug, "after", &value);
    object_getInstanceVariable(snug, "after", (void **)&address);
    CHECK(address == &snug->after && snug->after == 2.5);
    Snug *copy = [object_copy(snug, class_getInstanceSize([Snug class])) autorelease];
    CHECK(copy->after == 2.5);
    CHECK(class_conformsToProtocol([Snug class], @protocol(NSObject)));
}

static id redirect(id receiver, SEL selector) {
    return sel_isEqual(selector, @selector(number)) ? [[Widget new] autorelease] : nil;
}
static IMP forward(id receiver, SEL selector) { return (IMP)eight; }
static Class find_class(const char *name) { return [Widget class]; }
static IMP mismatch(Class cls, SEL selector, struct objc_slot2 *found) { return (IMP)seven; }

static void hooks(void) {
    objc_proxy_lookup = redirect;
    __objc_msg_forward2 = forward;
    id object = [[NSObject new] autorelease];
    for (int i = 0; i < 2; i++) CHECK([object number] == 1 && [object twice:0] == 8);
    CHECK(!class_respondsToSelector([NSObject class], @selector(number)));

    CHECK(objc_getClass("Gadget") == [Widget class]);
    CHECK(class_registerAlias_np([Small class], "Tiny") && objc_getClass("Tiny") == [Small class]);
    CHECK(!class_registerAlias_np([Small class], "Widget"));
    _objc_lookup_class = find_class;
    CHECK(objc_getClass("Absent") == [Widget class] && !objc_lookUpClass("Absent"));

    _objc_selector_type_mismatch2 = mismatch;
    class_addMethod([Small class], @selector(typed), (IMP)eight, "i@:");
    int (*send)(id, SEL) = (int (*)(id, SEL))objc_msgSend;
    id small = [[Small new] autorelease];
    SEL right = sel_registerTypedName_np("typed", "i16@0:8");
    SEL wrong = sel_registerTypedName_np("typed", "I@:");
    CHECK(send(small, right) == 8 && send(small, wrong) == 7);
}

static void blocks(int value) {
    id block = ^(id self, int more) {
        return value + more;
    };
    char *types = block_copyIMPTypeEncoding_np(block);
    CHECK_STR(types, "i20@0:8i16");
    free(types);
    CHECK(objc_create_block_classes_as_subclasses_of([NSObject class]));
    CHECK(!objc_create_block_classes_as_subclasses_of([NSObject class]));
    CHECK([block isKindOfClass:objc_getClass("_NSBlock")] &&
          [block isKindOfClass:[NSObject class]]);
    CHECK(objc_retain(block) == block);
    id kept = objc_msgSend(block, @selector(retain)); // the message moves it to the heap
    CHECK(kept != block && block_getType_np(kept));
    [kept release];
}

int main(int argc, char **argv) {
    @autoreleasepool {
        selectors();
        slots();
        layout();
        small_objects();
        own_methods();
        counting();
        weak_variables_move();
        claims_from_the_pool();
        conventions();
        blocks(argc);
        hooks();
    }
    CHECK(objc_test_capability(OBJC_CAP_ARC) && !objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION));
}
