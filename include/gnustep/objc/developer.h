// Loading a class again in a running program.
#ifndef OBJC_DEVELOPER_H
#define OBJC_DEVELOPER_H

#include <objc/runtime.h>

enum objc_developer_mode_np {
    objc_developer_mode_user,      ///< a second class of one name is reported, and the first stays
    objc_developer_mode_developer, ///< the second's methods replace those of the first
};

OBJC_EXPORT void objc_setDeveloperMode_np(enum objc_developer_mode_np mode);

#endif
