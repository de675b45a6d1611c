// Arrays, dictionaries and sets, with bad input.
// runtime: foundation
// arc: yes
#import "../support/show.h"

static void arrays(void) {
    NSArray<NSNumber *> *array = @[ @3, @1, @2, @1 ];
    SHOW(@[ array[0], array.firstObject, array.lastObject, @(@[].count) ]); // expect: [3|3|1|0]
    SHOW(@[].lastObject);                                                   // expect: nil
    SHOW_NUMBER([array indexOfObject:@1.0]);                                // expect: 1
    SHOW_NUMBER([array indexOfObject:@9] == NSNotFound);                    // expect: 1
    SHOW([array subarrayWithRange:NSMakeRange(1, 2)]);                      // expect: [1|2]
    SHOW([[array arrayByAddingObject:@5] arrayByAddingObjectsFromArray:array]);
    // expect: [3|1|2|1|5|3|1|2|1]
    SHOW(array.reverseObjectEnumerator.allObjects);             // expect: [1|2|1|3]
    SHOW([NSArray arrayWithObjects:@"a", @"b", nil]);           // expect: [a|b]
    SHOW_NUMBER([array isEqual:[array mutableCopy]]);           // expect: 1
    SHOW_NUMBER([@[ @[ @1 ], @{} ] isEqual:@[ @[ @2 ], @{} ]]); // expect: 0
    NSMutableArray *seen = [NSMutableArray array];
    [array enumerateObjectsWithOptions:NSEnumerationReverse
                            usingBlock:^(NSNumber *number, NSUInteger index, BOOL *stop) {
                                [seen addObject:@[ @(index), number ]];
                                *stop = index == 2;
                            }];
    SHOW(seen);                                                 // expect: [[3|1]|[2|2]]
    SHOW([array sortedArrayUsingSelector:@selector(compare:)]); // expect: [1|1|2|3]
    SHOW([array sortedArrayUsingComparator:^(NSNumber *first, NSNumber *second) {
        return [second compare:first];
    }]); // expect: [3|2|1|1]
    NSArray *order = @[ [NSSortDescriptor sortDescriptorWithKey:@"length" ascending:NO] ];
    SHOW([@[ @"bb", @"a", @"ccc" ] sortedArrayUsingDescriptors:order]); // expect: [ccc|bb|a]
}

static void mutable_arrays(void) {
    NSMutableArray *array = [@[ @"a", @"b", @"a", @"c" ] mutableCopy];
    NSArray *before = [array copy];
    array[4] = @"d";
    array[1] = @"B";
    [array insertObject:@"z" atIndex:0];
    [array removeObject:@"a"];
    [array exchangeObjectAtIndex:0 withObjectAtIndex:3];
    SHOW(@[ array, before ]); // expect: [[d|B|c|z]|[a|b|a|c]]
    [array replaceObjectsInRange:NSMakeRange(1, 2) withObjectsFromArray:@[ @"x", @"y", @"w" ]];
    [array removeObjectsInArray:@[ @"y" ]];
    [array sortUsingSelector:@selector(compare:)];
    SHOW(array); // expect: [d|w|x|z]
    id nothing = nil;
    SHOW_RAISED((void)array[4]);                     // expect: NSRangeException
    SHOW_RAISED((void)before[4]);                    // expect: NSRangeException
    SHOW_RAISED([array removeObjectAtIndex:4]);      // expect: NSRangeException
    SHOW_RAISED([array insertObject:@"" atIndex:5]); // expect: NSRangeException
    SHOW_RAISED([array addObject:nothing]);          // expect: NSInvalidArgumentException
    SHOW_RAISED([array replaceObjectAtIndex:0 withObject:nothing]);
    // expect: NSInvalidArgumentException
    SHOW_RAISED((void)@[ @1, nothing ]);                       // expect: NSInvalidArgumentException
    SHOW_RAISED([(id)before addObject:@1]);                    // expect: NSInvalidArgumentException
    SHOW(array);                                               // expect: [d|w|x|z]
    SHOW_RAISED(for (id each in array)[array addObject:each]); // expect: NSGenericException
    SHOW(array);                                               // expect: [d|w|x|z|d]
}

static void dictionaries(void) {
    NSMutableString *key = [@"key" mutableCopy];
    NSMutableDictionary *table = [@{@"a" : @1, @2 : @"b", key : @3} mutableCopy];
    [key appendString:@"!"];
    table[@[ @1 ]] = @"array";
    table[@2.0] = @"c";
    table[@"a"] = nil;
    SHOW(table); // expect: {2=c|[1]=array|key=3}
    SHOW(@[ table[@[ @1 ]], table[@"missing"] ?: @"none", [table allKeysForObject:@3] ]);
    // expect: [array|none|[key]]
    SHOW([NSDictionary dictionaryWithObjectsAndKeys:@1, @"x", @2, @"y", nil]);
    // expect: {x=1|y=2}
    SHOW([NSDictionary dictionaryWithObjects:@[ @1, @2 ] forKeys:@[ @"x", @"y" ]]);
    // expect: {x=1|y=2}
    SHOW([@{@"x" : @2, @"y" : @1} keysSortedByValueUsingSelector:@selector(compare:)]);
    // expect: [y|x]
    SHOW_NUMBER([@{@"x" : @2, @"y" : @1} isEqual:@{@"y" : @1, @"x" : @2.0}]); // expect: 1
    __block int sum = 0;
    [@{@1 : @10,
       @2 : @20} enumerateKeysAndObjectsUsingBlock:^(id name, id value, BOOL *stop) {
        sum += [name intValue] * [value intValue];
    }];
    SHOW_NUMBER(sum); // expect: 50
    id nothing = nil;
    SHOW_RAISED([table setObject:nothing forKey:@1]); // expect: NSInvalidArgumentException
    SHOW_RAISED([table setObject:@1 forKey:nothing]); // expect: NSInvalidArgumentException
    SHOW_RAISED((void)@{@1 : nothing});               // expect: NSInvalidArgumentException
    SHOW([table objectForKey:nothing]);               // expect: nil
    SHOW(table);                                      // expect: {2=c|[1]=array|key=3}
    SHOW_RAISED(for (id each in table) table[[each description]] = @0);
    // expect: NSGenericException
}

static void sets(void) {
    NSSet *set = [NSSet setWithObjects:@1, @2, @1.0, @3, nil];
    NSMutableSet *other = [NSMutableSet setWithArray:@[ @3, @4 ]];
    SHOW(set); // expect: {1|2|3}
    SHOW(@[ @([set intersectsSet:other]), @([other isSubsetOfSet:set]), [set member:@2] ]);
    // expect: [1|0|2]
    SHOW([set setByAddingObjectsFromSet:other]); // expect: {1|2|3|4}
    [other unionSet:set];
    [other minusSet:[NSSet setWithObject:@1]];
    [other intersectSet:set];
    SHOW(other);                                                     // expect: {2|3}
    SHOW_NUMBER([other isEqual:[NSSet setWithObjects:@3, @2, nil]]); // expect: 1
    SHOW([NSSet set].anyObject);                                     // expect: nil
    id nothing = nil;
    SHOW_RAISED([other addObject:nothing]); // expect: NSInvalidArgumentException
    SHOW_RAISED(for (id each in other)[other addObject:@([each intValue] + 10)]);
    // expect: NSGenericException
}

// MARK: Subclasses that define only the primitive methods

@interface Squares : NSArray
@end
@implementation Squares
- (instancetype)init {
    return self;
}
- (NSUInteger)count {
    return 4;
}
- (id)objectAtIndex:(NSUInteger)index {
    return @(index * index);
}
@end

@interface Doubler : NSDictionary
@end
@implementation Doubler
- (instancetype)init {
    return self;
}
- (NSUInteger)count {
    return 2;
}
- (id)objectForKey:(id)key {
    return [key intValue] < 3 ? @([key intValue] * 2) : nil;
}
- (NSEnumerator *)keyEnumerator {
    return @[ @1, @2 ].objectEnumerator;
}
- (NSEnumerator *)objectEnumerator {
    return @[ @2, @4 ].objectEnumerator;
}
@end

static void subclasses(void) {
    NSArray *squares = [Squares new];
    SHOW(squares); // expect: [0|1|4|9]
    SHOW_NUMBER([squares isEqual:@[ @0, @1, @4, @9 ]] + [@[ @0, @1, @4, @9 ] isEqual:squares]);
    // expect: 2
    SHOW([squares componentsJoinedByString:@"+"]); // expect: 0+1+4+9
    SHOW([[squares mutableCopy] lastObject]);      // expect: 9
    NSDictionary *doubler = [Doubler new];
    SHOW([doubler mutableCopy]);                        // expect: {1=2|2=4}
    SHOW_NUMBER([@{@1 : @2, @2 : @4} isEqual:doubler]); // expect: 1
}

int main(void) {
    @autoreleasepool {
        arrays();
        mutable_arrays();
        dictionaries();
        sets();
        subclasses();
    }
}
