// A name that GNUstep programs use for part of <objc/runtime.h>.
#include <objc/runtime.h>
