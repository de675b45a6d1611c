// Keeping blocks beyond the scope that made them. Under ARC the compiler does this itself.
#ifndef _BLOCK_H_
#define _BLOCK_H_
#pragma GCC system_header

#ifdef __cplusplus
#define BLOCK_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define BLOCK_EXPORT extern __attribute__((visibility("default")))
#endif

/// Moves a stack block, and its `__block` variables, to the heap; retains one that is there.
BLOCK_EXPORT void *_Block_copy(const void *block);
/// Undoes one `_Block_copy`.
BLOCK_EXPORT void _Block_release(const void *block);

/// The same two, keeping the block's type. They are variadic because a literal may hold commas.
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

/// What compiled code calls to copy and to drop one captured object, block or `__block` variable.
BLOCK_EXPORT void _Block_object_assign(void *destination, const void *object, const int flags);
BLOCK_EXPORT void _Block_object_dispose(const void *object, const int flags);

/// The classes of block literals.
BLOCK_EXPORT void *_NSConcreteGlobalBlock[32];
BLOCK_EXPORT void *_NSConcreteStackBlock[32];

#endif
