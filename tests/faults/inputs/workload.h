// A little of everything that needs memory, with its results checked.
#include "process.h"

#include <objc/objc-sync.h>

@protocol Greeting
- (int)answer;
@end

@interface Thing : NSObject <Greeting>
@property(atomic, retain) id other;
@end

@implementation Thing
+ (void)load {
}
- (int)answer {
    return 42;
}
- (void)dealloc {
    [_other release];
    [super dealloc];
}
@end

// Under the GNUstep ABI, +alloc gives nil when there is no memory. That ends the workload.
enum { ALLOC_GAVE_NIL = 4 };

static id make(Class cls) {
    id object = [cls new];
    if (!object && has_feature("gnustep")) _exit(ALLOC_GAVE_NIL);
    CHECK(object);
    return object;
}

static inline int ran_out_of_memory(const struct ending *ending) {
    return stopped_with(ending, "memory") ||
           (WIFEXITED(ending->status) && WEXITSTATUS(ending->status) == ALLOC_GAVE_NIL);
}

static void use_side_data(id object) {
    enum { MANY = 8 };
    id weak[MANY];
    for (int i = 0; i < MANY; i++) {
        objc_initWeak(&weak[i], object);
        objc_setAssociatedObject(object, &weak[i], [make([Thing class]) autorelease],
                                 OBJC_ASSOCIATION_RETAIN);
        CHECK(objc_getAssociatedObject(object, &weak[i]));
        CHECK_EQ(objc_sync_enter((id)&weak[i]), 0);
    }
    for (int i = 0; i < 600; i++) [[object retain] autorelease];
    for (int i = 0; i < MANY; i++) {
        CHECK_EQ(objc_loadWeak(&weak[i]), object);
        objc_destroyWeak(&weak[i]);
        CHECK_EQ(objc_sync_exit((id)&weak[i]), 0);
    }
}

static Class build_class(void) {
    __block int calls = 0;
    const objc_property_attribute_t type = {"T", "i"};
    Protocol *protocol = objc_allocateProtocol("Built");
    protocol_addMethodDescription(protocol, @selector(answer), "i@:", YES, YES);
    protocol_addProtocol(protocol, @protocol(Greeting));
    protocol_addProperty(protocol, "answer", &type, 1, YES, YES);
    objc_registerProtocol(protocol);
    Class cls = objc_allocateClassPair([Thing class], "Built", 0);
    CHECK(class_addIvar(cls, "large", 10000, 6, "[10000c]"));
    CHECK(class_addProtocol(cls, protocol));
    CHECK(class_addProperty(cls, "answer", &type, 1));
    CHECK(class_addMethod(cls, @selector(answer), imp_implementationWithBlock(^(id self) {
                              return ++calls;
                          }),
                          "i@:"));
    objc_registerClassPair(cls);
    return cls;
}

static void free_result(void *result) {
    CHECK(result);
    free(result);
}

static void reflect(Class cls) {
    free_result(class_copyMethodList(cls, NULL));
    free_result(class_copyIvarList(cls, NULL));
    free_result(class_copyPropertyList(cls, NULL));
    free_result(class_copyProtocolList(cls, NULL));
    free_result(objc_copyClassList(NULL));
    free_result(objc_copyProtocolList(NULL));
    free_result(property_copyAttributeList(class_getProperty(cls, "answer"), NULL));
    free_result(property_copyAttributeValue(class_getProperty(cls, "answer"), "T"));
    free_result(protocol_copyMethodDescriptionList(@protocol(Greeting), YES, YES, NULL));
    free_result(method_copyReturnType(class_getInstanceMethod(cls, @selector(answer))));
}

static void *use_from_thread(void *thing) {
    @autoreleasepool {
        use_side_data(thing);
    }
    // Long enough to outgrow this thread's stack.
    Thing *head = nil;
    for (int i = 0; i < 2000; i++) {
        Thing *next = make([Thing class]);
        next.other = head;
        [head release];
        head = next;
    }
    [head release];
    return NULL;
}

static void run_workload(void) {
    Thing *thing = make([Thing class]);
    Class cls = build_class();
    Thing *built = make(cls);
    CHECK([thing answer] == 42 && [built answer] == 1);
    reflect(cls);
    @autoreleasepool {
        use_side_data(built);
        @try {
            @throw thing;
        } @catch (Thing *caught) {
            CHECK_EQ(caught, thing);
        }
    }
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    if (pthread_create(&thread, &small, use_from_thread, thing) == 0) join_thread(thread);
    [built release];
    [thing release];
    objc_disposeClassPair(cls);
}
