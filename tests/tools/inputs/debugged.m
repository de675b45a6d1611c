// A program to stop in.
#include "test.h"
#include <stdarg.h>

double weight = -1; // hidden, in a method, by the ivar

@interface Animal : NSObject {
  @public
    int legs;
    Animal *friend;
}
@end

@implementation Animal
@end

// Stands in for NSString, which neither runtime has.
@interface Words : NSObject
@end

@implementation Words
- (const char *)UTF8String {
    return "a good dog";
}
@end

@interface Faulty : NSObject
@end

@implementation Faulty
- (id)description {
    abort();
}
@end

struct Span {
    long start, length, spare;
};

@interface Dog : Animal {
  @public
    double weight;
    int small : 3, large : 9;
    struct {
        short x, y;
    } place;
}
@end

@implementation Dog
- (id)description {
    return [Words new];
}
- (int)bark:(int)times {
    return legs + times; // bark
}
- (struct Span)spanOf:(int)count, ... {
    struct Span span = {legs};
    va_list lengths;
    va_start(lengths, count);
    while (count--) span.length += va_arg(lengths, int);
    va_end(lengths);
    return span;
}
- (id)objectAtIndexedSubscript:(long)index {
    return index ? friend : self;
}
@end

int main(void) {
    Dog *dog = [[Dog alloc] init];
    dog->legs = 4, dog->weight = 12.5, dog->small = -2, dog->large = 200, dog->place.y = 9;
    dog->friend = [Animal new];
    dog->friend->legs = 2;
    id any = dog;
    int total = [any bark:1]; // send
    total += [any bark:2];    // again
    for (dog->legs = 0; dog->legs < 9; dog->legs++) dog->large = [any bark:100];
    return total != 11;
}
