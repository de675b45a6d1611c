// The hit path of the calls that look a method up for their caller to run.
#pragma once

#include "base/probe.h"
#include "dispatch/lookup.h"

// For a trace: the top of this function's frame, where its return address is.
#define CALLER (PROBES ? (void **)__builtin_dwarf_cfa() - 1 : NULL)

FAST IMP cached_code(Class cls, SEL selector) {
    Method method = PROBES || !cls ? NULL : cache_find(&cls->cache, selector_key(selector));
    return likely((uintptr_t)method > BUCKET_NO_METHOD) ? method_imp(method) : NULL;
}

IMP lookup_super_slowly(id receiver, SEL selector, Class cls, void **caller);
