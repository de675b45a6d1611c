// The recursive lock behind `@synchronized`. Each address has one, and is never dereferenced.
#ifndef _OBJC_SYNC_H_
#define _OBJC_SYNC_H_
#pragma GCC system_header

#include <objc/objc.h>

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

/// Takes the object's lock, waiting for it if need be. Nil succeeds and locks nothing.
OBJC_EXPORT int objc_sync_enter(id _Nonnull obj);

/// Undoes one `objc_sync_enter`. Fails if this thread does not hold the lock.
OBJC_EXPORT int objc_sync_exit(id _Nonnull obj);

#endif
