// @synchronized with no contention and no nesting.
#include "base/entry.h"
#include "object/sync.h"

#include <objc/objc-sync.h>

ENTRY(int, objc_sync_enter, (id object), (object)) {
    struct sync_bucket *bucket = sync_bucket_for(object);
    if (unlikely(!object) || likely(sync_try_enter_vacant(bucket, object)))
        return OBJC_SYNC_SUCCESS;
    return sync_enter_slowly(bucket, object);
}

ENTRY(int, objc_sync_exit, (id object), (object)) {
    struct sync_bucket *bucket = sync_bucket_for(object);
    if (likely(atomic_load_explicit(&bucket->word, memory_order_relaxed) == sync_own_word()) &&
        likely(sync_thin_object(bucket) == object) &&
        likely(sync_change_held(bucket, object, sync_own_word(), 0)))
        return OBJC_SYNC_SUCCESS;
    return sync_exit_slowly(bucket, object);
}
