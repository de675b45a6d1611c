// GNUstep programs expect the whole runtime from any of its headers.
#pragma GCC system_header

#include_next <objc/objc.h>

#include <objc/runtime.h>
