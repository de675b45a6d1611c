// The GNUstep calls about blocks.
#include "base/encoding.h"
#include "block/block.h"

#include <gnustep/objc/blocks_runtime.h>
#include <gnustep/objc/objc-gnustep.h>
#include <stdatomic.h>
#include <stdio.h>

BOOL objc_create_block_classes_as_subclasses_of(Class root) {
    static atomic_flag is_done;
    if (!root || atomic_flag_test_and_set(&is_done)) return NO;
    class_setSuperclass(block_base_class, root);
    return YES;
}

const char *block_getType_np(const void *block) {
    return block ? _Block_signature((void *)block) : NULL;
}

// A block's (block, self, ...) become a method's (self, _cmd, ...), at the same offsets.
char *block_copyIMPTypeEncoding_np(id block) {
    const char *signature = block_getType_np(block);
    size_t length, self_length;
    const char *first = signature ? encoding_signature_entry(signature, 1, &length) : NULL;
    const char *self = first ? encoding_signature_entry(signature, 2, &self_length) : NULL;
    if (!self || *encoding_skip_qualifiers(self) != '@') return NULL;
    char *types = NULL;
    int written = asprintf(&types, "%.*s@%.*s:%s", (int)(first - signature), signature,
                           (int)(self - first - length), first + length, self + self_length);
    return written < 0 ? NULL : types;
}
