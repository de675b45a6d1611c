// What classes and protocols share of properties.
#pragma once

#include "base/span.h"

#include <objc/runtime.h>

// Null if the chain has none of that name.
objc_property_t property_find(const struct span *properties, const char *name);

// A span of one new property, with copies of its strings.
struct span *property_make(const char *name, const objc_property_attribute_t *attributes,
                           unsigned count);
