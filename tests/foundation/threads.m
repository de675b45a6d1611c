// Threads share immutable objects, the library's caches, an exception and an observed object.
// runtime: foundation
// arc: yes
#import <Foundation/Foundation.h>

#include "test.h"
#include <stdatomic.h>

enum { thread_count = 4, rounds = 200 };

static NSArray<NSString *> *keys;
static NSDictionary<NSString *, NSNumber *> *numbers;
static NSException *exception;

@interface Counter : NSObject {
  @public
    atomic_int notified;
}
@property int value;
@end
@implementation Counter
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    notified++;
}
@end

static Counter *observed;

static void round_of_work(int round, Counter *observer) {
    static dispatch_once_t once[rounds];
    static int runs[rounds];
    dispatch_once(&once[round], ^{
        runs[round]++;
    });
    CHECK_EQ(runs[round], 1);
    NSString *letter = [NSString stringWithFormat:@"%C ", (unichar)(0x410 + round % 32)];
    CHECK_EQ([letter.lowercaseString characterAtIndex:0], 0x430 + round % 32);
    CHECK_EQ([letter rangeOfCharacterFromSet:NSCharacterSet.whitespaceCharacterSet].location, 1);
    CHECK_EQ(numbers[keys[round]].intValue, round);
    NSString *types = [@"v@:" stringByPaddingToLength:3 + round % 50
                                           withString:@"id"
                                      startingAtIndex:0];
    CHECK_EQ([NSMethodSignature signatureWithObjCTypes:types.UTF8String].numberOfArguments,
             2 + round % 50);
    @try {
        [exception raise];
    } @catch (NSException *caught) {
        CHECK(caught.callStackReturnAddresses.count > 0);
    }
    int before = observer->notified;
    [observed addObserver:observer forKeyPath:@"value" options:0 context:NULL];
    observed.value = round;
    [observed removeObserver:observer forKeyPath:@"value"];
    CHECK(observer->notified > before);
}

static void *work(void *unused) {
    Counter *observer = [Counter new];
    for (int round = 0; round < rounds; round++) {
        @autoreleasepool {
            round_of_work(round, observer);
        }
    }
    return NULL;
}

int main(void) {
    @autoreleasepool {
        NSMutableDictionary *table = [NSMutableDictionary dictionary];
        NSMutableArray *unhashed = [NSMutableArray array];
        for (int i = 0; i < rounds; i++) {
            table[[NSString stringWithFormat:@"the key of %d", i]] = @(i);
            [unhashed addObject:[NSString stringWithFormat:@"the key of %d", i]];
        }
        keys = [unhashed copy];
        numbers = [table copy];
        exception = [NSException exceptionWithName:@"Shared" reason:nil userInfo:nil];
        observed = [Counter new];
    }
    pthread_t threads[thread_count];
    for (int i = 0; i < thread_count; i++) threads[i] = start_thread(work, NULL);
    for (int i = 0; i < thread_count; i++) join_thread(threads[i]);
    CHECK(object_getClass(observed) == [Counter class]);
}
