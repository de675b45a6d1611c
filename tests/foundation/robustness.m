// Deep nesting, colliding keys, and code that changes or throws in the midst of an operation.
// runtime: foundation
// arc: yes
#import "support/show.h"

#include "test.h"

#define RAISES(expected, ...)                                                                      \
    CHECK_STR(name_raised(^{                                                                       \
                  __VA_ARGS__;                                                                     \
              }).UTF8String,                                                                       \
              expected)

// Runs a block when it is freed.
@interface Tripwire : NSObject
@property(copy) void (^action)(void);
@end
@implementation Tripwire
- (void)dealloc {
    _action();
}
@end

static Tripwire *tripwire(void (^action)(void)) {
    Tripwire *wire = [Tripwire new];
    wire.action = action;
    return wire;
}

static id nested(id innermost, int depth, bool mixed) {
    for (int i = 0; i < depth; i++) {
        @autoreleasepool {
            innermost = mixed && i % 2 ? @{@"k" : innermost} : @[ innermost ];
        }
    }
    return innermost;
}

// TSan's own record of the stack cannot follow a long chain of deallocs.
static void depth(void) {
    __block bool freed = false;
    @autoreleasepool {
        CHECK(nested(tripwire(^{
                         freed = true;
                     }),
                     has_feature("tsan") ? 2000 : 1000000, false));
    }
    CHECK(freed);
    int levels = has_feature("tsan") ? 2000 : 100000;
    id first = nested(@1, levels, true), second = nested(@1, levels, true);
    CHECK([first isEqual:second] && [first hash] == [second hash]);
    CHECK(![first isEqual:nested(@2, levels, true)]);
    RAISES("NSInvalidArgumentException", [first description]);
    CHECK([nested(@1, 1000, false) description].length > 0);

    NSMutableArray *loop = [NSMutableArray array], *other = [NSMutableArray array];
    [loop addObjectsFromArray:@[ loop ]];
    [other addObject:@[ other ]];
    CHECK([loop isEqual:loop] && loop.hash == other.hash);
    RAISES("NSInvalidArgumentException", [loop description]);
    RAISES("NSInvalidArgumentException", [loop isEqual:other]);
    [loop removeAllObjects];
    [other removeAllObjects];
}

// Each family defeats a common hash: of a prefix or the ends, of low bits, of a count.
static id awkward_key(int family, long i) {
    switch (family) {
    case 0: return [NSString stringWithFormat:@"%0100d%ld%0100d", 0, i, 0];
    case 1: return @(i << 32);
    case 2: return @(1 / (i + 2.0));
    case 3: return @[ @[ @(i) ] ];
    case 4: return @{@"k" : @(i)};
    case 5: return [NSSet setWithObjects:@(i), @(-i - 1), nil];
    case 6: return [awkward_key(0, i) dataUsingEncoding:NSUTF8StringEncoding];
    case 7: return [NSValue valueWithRange:NSMakeRange((NSUInteger)i, (NSUInteger)i)];
    default: return [NSDate dateWithTimeIntervalSinceReferenceDate:(double)i / 65536];
    }
}

static long comparisons;

// Has a key's hash, and counts how often a table must compare it.
@interface Counted : NSObject <NSCopying>
@property NSUInteger hash;
@end
@implementation Counted
@synthesize hash;
- (BOOL)isEqual:(id)other {
    comparisons++;
    return self == other;
}
- (id)copyWithZone:(NSZone *)zone {
    return self;
}
@end

static void collisions(void) {
    enum { count = 4000 };
    for (int family = 0; family < 9; family++) {
        NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
        comparisons = 0;
        for (long i = 0; i < count; i++) {
            Counted *key = [Counted new];
            key.hash = [awkward_key(family, i) hash];
            dictionary[key] = key;
        }
        CHECK(dictionary.count == count && comparisons < count / 4);
    }
}

static void mutation(void) {
    NSMutableArray *array = [@[ @3, @1, @2 ] mutableCopy];
    RAISES("NSGenericException",
           [array enumerateObjectsUsingBlock:^(id each, NSUInteger i, BOOL *stop) {
               [array addObject:each];
           }]);
    RAISES("NSGenericException", for (id each in array.objectEnumerator) array[3] = each);
    RAISES("NSGenericException", for (id each in array.reverseObjectEnumerator) array[3] = each);
    RAISES("Stop", [array sortUsingComparator:^NSComparisonResult(id first, id second) {
               if ([second isEqual:@2]) [NSException raise:@"Stop" format:@""];
               return NSOrderedDescending;
           }]);
    CHECK([array isEqual:(@[ @3, @1, @2, @3 ])]);
    RAISES("NSGenericException",
           [array sortUsingComparator:^NSComparisonResult(id first, id second) {
               [array removeAllObjects];
               return NSOrderedSame;
           }]);

    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    for (int i = 0; i < 17; i++) dictionary[@(i)] = @(i);
    __block int seen = 0; // the change comes between two batches
    RAISES("NSGenericException",
           for (id key in dictionary) if (++seen == 16) dictionary[key] = nil);
    RAISES("NSGenericException",
           [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, id value, BOOL *stop) {
               [dictionary removeAllObjects];
           }]);
}

static void walking(void) {
    NSMutableArray *array = [@[ @1, @2, @3, @4, @5 ] mutableCopy];
    for (NSNumber *each in array.reverseObjectEnumerator)
        if (each.intValue % 2 == 0) [array removeObject:each];
    [array enumerateObjectsWithOptions:NSEnumerationReverse
                            usingBlock:^(NSNumber *each, NSUInteger index, BOOL *stop) {
                                if (each.intValue == 3) [array removeObjectAtIndex:index];
                            }];
    CHECK([array isEqual:(@[ @1, @5 ])]);
    RAISES("NSGenericException",
           for (id each in array.reverseObjectEnumerator)[array addObject:each]);
    RAISES("NSGenericException",
           for (id each in array.reverseObjectEnumerator)[array setArray:@[ each ]]);

    // A loop that breaks leaves the rest to the enumerator.
    NSMutableDictionary *dictionary = [@{@1 : @1, @2 : @2, @3 : @3} mutableCopy];
    NSArray *list = dictionary.allKeys;
    for (NSEnumerator *enumerator in @[
             list.objectEnumerator, list.reverseObjectEnumerator, dictionary.keyEnumerator,
             dictionary.objectEnumerator
         ]) {
        int sum = 0;
        for (NSNumber *each in enumerator) {
            sum += each.intValue;
            break;
        }
        sum += [enumerator.nextObject intValue];
        CHECK(sum + [enumerator.allObjects[0] intValue] == 6 && !enumerator.nextObject);
    }
    RAISES("NSGenericException",
           for (id each in dictionary.objectEnumerator) dictionary[each] = nil);
}

static void reentry(void) {
    NSMutableArray *array = [NSMutableArray array];
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    @autoreleasepool {
        for (int i = 0; i < 40; i++) {
            [array addObject:tripwire(^{
                       [array insertObject:@(i) atIndex:0];
                   })];
            dictionary[@(i)] = tripwire(^{
                dictionary[@(i + 100)] = @(i);
            });
        }
    }
    @autoreleasepool {
        [array removeObjectsInRange:NSMakeRange(10, 20)];
        [array removeAllObjects];
        dictionary[@0] = nil;
        [dictionary removeAllObjects];
    }
    CHECK(array.count == 20 && dictionary.count == 39);
    [array addObjectsFromArray:array];
    [array setArray:array];
    CHECK(array.count == 40 && [array[0] isEqual:array[20]]);
}

static void sizes(void) {
    NSMutableData *data = [NSMutableData dataWithBytes:"ab" length:2];
    RAISES("NSMallocException", [data increaseLengthBy:NSUIntegerMax]);
    for (int i = 0; i < 10; i++) [data appendData:data];
    CHECK(data.length == 2048 && memcmp((char *)data.bytes + 2046, "ab", 2) == 0);
    CHECK_EQ([[NSMutableArray arrayWithCapacity:NSUIntegerMax] count], 0);
    RAISES("NSMallocException", [@"" stringByPaddingToLength:NSUIntegerMax
                                                  withString:@"a"
                                             startingAtIndex:0]);
    RAISES("NSInvalidArgumentException", [NSMethodSignature signatureWithObjCTypes:"v@:{oops"]);
    RAISES("NSInvalidArgumentException", [NSValue valueWithBytes:"" objCType:"[9"]);
    RAISES("NSUnknownKeyException", [[NSObject new] valueForKey:@"isEqual:"]);
}

int main(void) {
    void (*const parts[])(void) = {depth, collisions, mutation, walking, reentry, sizes};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        @autoreleasepool {
            parts[i]();
        }
    }
}
