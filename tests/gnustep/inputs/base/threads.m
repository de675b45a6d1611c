// Objects made on some threads and freed on others, through an operation queue and NSThread.
#import "check.h"

#include <stdatomic.h>

static atomic_int live;

@interface Parcel : NSObject
@end
@implementation Parcel
- (instancetype)init {
    live++;
    return [super init];
}
- (void)dealloc {
    live--;
}
+ (void)fill:(NSMutableArray *)parcels {
    for (int i = 0; i < 1000; i++) {
        @synchronized(parcels) {
            [parcels addObject:[Parcel new]];
        }
    }
}
+ (void)fillAndExit:(NSMutableArray *)parcels {
    [self fill:parcels];
    [NSThread exit];
}
@end

int main(void) {
    NSMutableArray *parcels = [NSMutableArray new];
    @autoreleasepool {
        NSThread *thread = [[NSThread alloc] initWithTarget:[Parcel class]
                                                   selector:@selector(fillAndExit:)
                                                     object:parcels];
        [thread start];
        NSOperationQueue *queue = [NSOperationQueue new];
        for (int i = 0; i < 7; i++)
            [queue addOperation:[[NSInvocationOperation alloc] initWithTarget:[Parcel class]
                                                                     selector:@selector(fill:)
                                                                       object:parcels]];
        [queue waitUntilAllOperationsAreFinished];
        while (!thread.isFinished) [NSThread sleepForTimeInterval:0.01];
    }
    CHECK(parcels.count == 8000 && live == 8000);
    [parcels removeAllObjects];
    CHECK(live == 0);
}
