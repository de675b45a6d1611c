// NSObject's hot methods, in C, where the runtime's inline paths are.
#pragma once

#include <objc/objc.h>

id _objc_rootNew(Class cls);
BOOL root_is_kind_of(id object, Class ancestor);
BOOL root_responds_to(id object, SEL selector);
BOOL root_descends_from(Class cls, Class ancestor);
[[noreturn]] void root_unrecognized(id receiver, SEL selector);
[[noreturn]] void root_needs_foundation(id receiver, SEL selector);
