// Override tracking: which classes may skip a message, because it would reach the default method.
//
// The watched selectors form groups. A class whose compiled methods are the defaults (NSObject)
// `vouches` for their groups. Any other method of a group, or a change to a vouched one, marks its
// class `overridden`, for good. A group is `custom` in a class if it is overridden there, or is
// custom in the superclass and not vouched for; root classes start with every group custom.
//
// All of these need the class lock.
#pragma once

#include "model/class.h"

enum {
    GROUP_AWZ = CLASS_DEFAULT_AWZ >> CLASS_DEFAULT_SHIFT,
    GROUP_RR = CLASS_DEFAULT_RR >> CLASS_DEFAULT_SHIFT,
    GROUP_CORE = CLASS_DEFAULT_CORE >> CLASS_DEFAULT_SHIFT,
    GROUP_INIT = CLASS_DEFAULT_INIT >> CLASS_DEFAULT_SHIFT,
    GROUP_DEALLOC = CLASS_DEFAULT_DEALLOC >> CLASS_DEFAULT_SHIFT,
    GROUP_LIBRARY_AWZ =
        CLASS_DEFAULT_LIBRARY_AWZ >> CLASS_DEFAULT_SHIFT, // where the ABI has no root
    ALL_GROUPS = GROUP_AWZ | GROUP_RR | GROUP_CORE | GROUP_INIT | GROUP_DEALLOC |
                 (ABI_HAS_ROOT_CLASS ? 0 : GROUP_LIBRARY_AWZ),
};

// The group of a selector's key, or 0.
unsigned overrides_group_of(const char *key);

// Declares that the methods which the class has now are the defaults of these groups.
void overrides_vouch(Class cls, struct class_rw *rw, unsigned groups);

// Derives `custom`. Part of class_refresh.
void overrides_inherit(Class cls);

// A method's code was replaced.
void overrides_note_swizzle(Method method);

// The class is being destroyed.
void overrides_forget(Class cls);
