// The look-up that clang emits for a send to super.
#include "cached.h"

#include <gnustep/objc/objc-gnustep.h>

ENTRY(IMP, objc_msg_lookup_super, (struct objc_super * super, SEL selector), (super, selector)) {
    IMP imp = likely(super->receiver) ? cached_code(super->super_class, selector) : NULL;
    return likely(imp) ? imp
                       : lookup_super_slowly(super->receiver, selector, super->super_class, CALLER);
}
