// What compiled code calls for blocks under ARC, and for fast enumeration.
#include "base/fatal.h"
#include "block/block.h"

#include <objc/objc-abi.h>

id objc_retainBlock(id block) { return _objc_block_copy(block); }

static void (*_Atomic mutation_handler)(id);

void objc_setEnumerationMutationHandler(void (*handler)(id)) { mutation_handler = handler; }

void objc_enumerationMutation(id collection) {
    void (*handler)(id) = mutation_handler;
    if (!handler)
        fatal("collection <%s: %p> was mutated while being enumerated",
              object_getClassName(collection), (void *)collection);
    handler(collection);
}
