// Built several times, each with its own NUMBER: a subclass, and a category on a class in use.
#include "node.h"

#define PASTE(a, b) a##b
#define NUMBERED(name, number) PASTE(name, number)
#define Loaded NUMBERED(Loaded, NUMBER)
#define loadedSerial NUMBERED(loadedSerial, NUMBER)

@interface Loaded : Node
@end

@implementation Loaded
+ (void)load {
    count_load();
}
@end

@implementation Item (Loaded)
- (uint64_t)loadedSerial {
    return [self serial];
}
@end
