// Two worker threads take route searches from a queue, and hand the routes to the main thread.
#import <Foundation/Foundation.h>

enum { WORKERS = 2, SIDE = 24 };

@interface Queue : NSObject
@end
@implementation Queue {
    NSCondition *changed;
    NSMutableArray *waiting;
}
- (instancetype)init {
    self = [super init];
    changed = [NSCondition new];
    waiting = [NSMutableArray new];
    return self;
}
- (void)put:(id)object {
    [changed lock];
    [waiting addObject:object];
    [changed signal];
    [changed unlock];
}
- (id)take {
    [changed lock];
    while (waiting.count == 0) [changed wait];
    id object = waiting.lastObject;
    [waiting removeLastObject];
    [changed unlock];
    return object;
}
@end

@interface Cell : NSObject
@property(nonatomic) int x, y;
@property(nonatomic) Cell *previous;
@end
@implementation Cell
- (NSUInteger)hash {
    return _x * SIDE + _y;
}
- (BOOL)isEqual:(Cell *)other {
    return _x == other->_x && _y == other->_y;
}
- (Cell *)movedByX:(int)x y:(int)y {
    Cell *cell = [Cell new];
    cell->_x = _x + x;
    cell->_y = _y + y;
    cell->_previous = self;
    return cell;
}
- (NSArray *)neighbours {
    return @[
        [self movedByX:1 y:0], [self movedByX:0 y:1], [self movedByX:-1 y:0], [self movedByX:0 y:-1]
    ];
}
@end

@interface Job : NSObject
@property(nonatomic) unsigned maze;
@property(nonatomic, weak) Queue *results;
@property(nonatomic) NSArray *route;
@end
@implementation Job
- (BOOL)isOpen:(Cell *)cell {
    if (cell.x < 0 || cell.y < 0 || cell.x >= SIDE || cell.y >= SIDE) return NO;
    uint64_t noise = (cell.hash + (uint64_t)self.maze * SIDE * SIDE) * 0x9E3779B97F4A7C15U;
    return ((noise ^ noise >> 29) * 0xBF58476D1CE4E5B9U >> 32) % 5 != 0;
}
// Breadth first, to the cell that is farthest from the corner.
- (void)run {
    NSMutableArray *found = [NSMutableArray arrayWithObject:[Cell new]];
    NSMutableSet *seen = [NSMutableSet setWithArray:found];
    for (NSUInteger next = 0; next < found.count; next++) {
        for (Cell *cell in [found[next] neighbours]) {
            if (![self isOpen:cell] || [seen containsObject:cell]) continue;
            [seen addObject:cell];
            [found addObject:cell];
        }
    }
    NSMutableArray *route = [NSMutableArray array];
    for (Cell *cell = found.lastObject; cell; cell = cell.previous) [route addObject:cell];
    self.route = route;
    [self.results put:self];
}
+ (void)serve:(Queue *)jobs {
    for (;;) {
        @autoreleasepool {
            [[jobs take] run];
        }
    }
}
@end

int main(int argc, char **argv) {
    @autoreleasepool {
        unsigned count = argc > 1 ? atoi(argv[1]) : 4000;
        Queue *jobs = [Queue new], *results = [Queue new];
        for (int i = 0; i < WORKERS; i++)
            [NSThread detachNewThreadSelector:@selector(serve:)
                                     toTarget:[Job class]
                                   withObject:jobs];
        for (unsigned i = 0; i < count; i++) {
            Job *job = [Job new];
            job.maze = i;
            job.results = results;
            [jobs put:job];
        }
        NSMutableArray *finished = [NSMutableArray array];
        NSCountedSet *visits = [NSCountedSet set];
        while (finished.count < count) {
            Job *job = [results take];
            for (Cell *cell in job.route) [visits addObject:cell];
            [finished addObject:job];
        }
        NSUInteger steps = 0;
        for (Job *job in finished) steps += job.route.count;
        printf("%lu steps over %lu cells\n", steps, visits.count);
    }
}
