// The start object, linked into every image: it registers objects that were compiled without
// <objc/objc-image.h>. It is C so that the compiler marks it for IBT and SHSTK, or BTI and PAC.
#define OBJC_IMAGE_START
#include <objc/objc-image.h>

#include <Block_private.h>

// Defined in the program, these prevail over another blocks runtime that is linked before ours.
#define PREVAILING __attribute__((weak))

PREVAILING void *_Block_copy(const void *block) { return _objc_block_copy(block); }

PREVAILING void _Block_release(const void *block) { _objc_block_release(block); }

PREVAILING void _Block_object_assign(void *destination, const void *object, const int flags) {
    _objc_block_object_assign(destination, object, flags);
}

PREVAILING void _Block_object_dispose(const void *object, const int flags) {
    _objc_block_object_dispose(object, flags);
}
