// The runtime's calls: those shared with Apple's ABI, then GNUstep's own.
#ifndef __LIBOBJC_RUNTIME_H_INCLUDED__
#define __LIBOBJC_RUNTIME_H_INCLUDED__
#pragma GCC system_header

#include_next <objc/runtime.h>

#include "objc-gnustep.h"
#include <limits.h>
#include <objc/message.h>

#endif
