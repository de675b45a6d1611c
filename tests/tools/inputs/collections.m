// Uses Foundation correctly or, given an argument, makes cycles through its collections.
#import <Foundation/Foundation.h>

@interface Owner : NSObject {
  @public
    id held;
}
@end

@implementation Owner
@end

@interface Pupil : NSObject {
  @public
    id owner;
}
@end

@implementation Pupil
@end

static NSMutableArray *queue;

static void make_cycles(void) {
    Owner *parent = [Owner new];
    parent->held = [NSMutableArray array]; // array
    for (int i = 0; i < 100; i++) {
        Pupil *pupil = [Pupil new];
        pupil->owner = parent;
        [parent->held addObject:pupil];
    }
    Pupil *listed = [Pupil new];
    listed->owner = @[ @1, @2, listed ];
    Owner *keyed = [Owner new], *member = [Owner new];
    keyed->held = [@{@"key" : keyed} mutableCopy];
    member->held = [NSSet setWithObject:member];
    Owner *boxed = [Owner new]; // leaks, but not through a cycle
    boxed->held = [NSValue valueWithNonretainedObject:boxed];
    (void)(__bridge_retained void *)boxed;
    Owner *removed = [Owner new]; // removed
    removed->held = removed;
    [queue addObject:removed];
    [queue removeLastObject];
}

int main(int argc, char **argv) {
    @autoreleasepool {
        queue = [NSMutableArray array];
        for (int i = 0; i < 1000; i++)
            [queue
                addObject:@{[NSString stringWithFormat:@"a long key, number %d", i] : [Owner new]}];
        while (queue.count > 1) [queue removeObjectAtIndex:0];
        @try {
            (void)queue[5];
        } @catch (NSException *exception) {
            NSLog(@"%@ %@", exception.name, queue);
        }
        if (argc > 1) make_cycles();
    }
}
