// Does some work before main, when a library's constructor calls it, and again in main.
#include "test.h"

static int deaths;

@interface Counted : NSObject
@property(atomic, strong) id value;
@end
@implementation Counted
+ (id)make {
    return [[self alloc] init];
}
- (void)dealloc {
    deaths++;
}
@end

__attribute__((visibility("default"))) void work(void) {
    int before = deaths;
    @autoreleasepool {
        Counted *holder = [Counted make];
        @synchronized(holder) {
            holder.value = [Counted make];
        }
        __weak id weak = holder.value;
        CHECK(weak == holder.value);
        CHECK([(Counted *)[Counted make] value] == nil);
    }
    CHECK_EQ(deaths - before, 3);
}

int main(void) { work(); }
