// The objects that the stress test and its plug-ins share.
#include "test.h"

// An Item has nothing to run when it dies, so the runtime frees it by its shortest path.
@interface Item : NSObject {
  @public
    uint64_t serial; // never reused
    uint64_t inside; // under @synchronized
}
- (uint64_t)serial;
- (uint64_t)serialAgain;
@end

// A Node is in the ledger from its birth to its -dealloc.
@interface Node : Item {
  @public
    uint32_t entry;
}
@property(atomic, retain) Item *child;
@end

void count_load(void);
