// All that the library does at launch. It sends no message, so no class is realized.
#import "support/hash.h"
#import "support/support.h"

DECLARE_CLASS(NSTaggedPointerString);
DECLARE_CLASS(__NSCFNumber);
DECLARE_CLASS(__NSTaggedDate);

static void raise_mutated(id collection) {
    raise_exception(NSGenericException,
                    @"*** Collection <%s: %p> was mutated while being enumerated.",
                    object_getClassName(collection), collection);
}

// +load methods run at priority 50 and may use Foundation, in a static program too.
__attribute__((constructor(49))) static void foundation_start(void) {
    hash_start();
    if (_objc_taggedPointersEnabled()) {
        _objc_registerTaggedPointerClass(OBJC_TAG_NSString, CLASS(NSTaggedPointerString));
        _objc_registerTaggedPointerClass(OBJC_TAG_NSNumber, CLASS(__NSCFNumber));
        _objc_registerTaggedPointerClass(OBJC_TAG_NSDate, CLASS(__NSTaggedDate));
    }
    objc_setEnumerationMutationHandler(raise_mutated);
    exceptions_start();
    forwarding_start();
}
