// What classes and protocols share of properties.
#pragma once

#include "base/span.h"

#include <objc/runtime.h>

// A span of one new property, with copies of its strings.
struct span *property_make(const char *name, const objc_property_attribute_t *attributes,
                           unsigned count);
