// Keeps a block and runs it later, as libdispatch does, knowing nothing of Objective-C.
#include <Block.h>

static void (^pending)(void);

const void *queue_keep(void (^block)(void)) { return pending = Block_copy(block); }

void queue_run(void) {
    pending();
    Block_release(pending);
}
