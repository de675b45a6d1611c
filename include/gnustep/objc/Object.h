// The superclass of Protocol. It has no methods.
#ifndef OBJC_OBJECT_H
#define OBJC_OBJECT_H

#include <objc/runtime.h>

#ifdef __OBJC__
OBJC_ROOT_CLASS
@interface Object {
    Class isa;
}
@end
#endif

#endif
