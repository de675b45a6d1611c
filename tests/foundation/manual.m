// Without ARC: pools as objects, ownership, and mutable subclasses built on the primitives.
// runtime: foundation
#import "support/show.h"

#include "test.h"

#define TEXT(object, expected) CHECK_STR(brief(object).UTF8String, expected)

@interface Noisy : NSObject {
    id _held;
}
@end
@implementation Noisy
- (void)dealloc {
    note("freed");
    [_held release];
    [super dealloc];
}
@end

static void pools(void) {
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    [[Noisy new] autorelease];
    NSAutoreleasePool *inner = [[NSAutoreleasePool alloc] init];
    [inner addObject:[Noisy new]];
    [inner drain];
    CHECK_NOTES("freed");
    CHECK([NSAutoreleasePool new]); // abandoned: ending the outer pool ends it
    [[Noisy new] autorelease];
    [outer release];
    CHECK_NOTES("freed freed");
}

static void ownership(void) {
    Noisy *object = [Noisy new], *holder = [Noisy new];
    @autoreleasepool {
        NSArray *all = @[ @[ object ], @{@1 : object}, [NSSet setWithObject:object] ];
        CHECK_EQ(object.retainCount, 4);
        [[[all copy] autorelease] description];
        name_raised(^{
            [NSDictionary dictionaryWithObjects:@[ object, object ] forKeys:@[ @1, (id)holder ]];
        });
        [holder setValue:object forKey:@"held"];
    }
    CHECK_EQ(CFGetRetainCount(object), 2);
    [object release];
    [holder release];
    CHECK_NOTES("freed freed");
    CHECK_EQ(@"literal".retainCount, NSUIntegerMax);
}

// Each of these keeps its contents in one of the library's objects.
#define BACKED_BY(Class)                                                                           \
    {                                                                                              \
        Class *_inner;                                                                             \
    }                                                                                              \
    -(instancetype)init {                                                                          \
        if ((self = [super init])) _inner = [Class new];                                           \
        return self;                                                                               \
    }                                                                                              \
    -(void)dealloc {                                                                               \
        [_inner release];                                                                          \
        [super dealloc];                                                                           \
    }

// clang-format off
@interface List : NSMutableArray @end
@implementation List BACKED_BY(NSMutableArray)
- (NSUInteger)count { return _inner.count; }
- (id)objectAtIndex:(NSUInteger)index { return _inner[index]; }
- (void)insertObject:(id)object atIndex:(NSUInteger)index { [_inner insertObject:object atIndex:index]; }
- (void)removeObjectAtIndex:(NSUInteger)index { [_inner removeObjectAtIndex:index]; }
@end

@interface Map : NSMutableDictionary @end
@implementation Map BACKED_BY(NSMutableDictionary)
- (NSUInteger)count { return _inner.count; }
- (id)objectForKey:(id)key { return _inner[key]; }
- (NSEnumerator *)keyEnumerator { return _inner.keyEnumerator; }
- (void)setObject:(id)object forKey:(id)key { _inner[key] = object; }
- (void)removeObjectForKey:(id)key { _inner[key] = nil; }
@end

@interface Bag : NSMutableSet @end
@implementation Bag BACKED_BY(NSMutableSet)
- (NSUInteger)count { return _inner.count; }
- (id)member:(id)object { return [_inner member:object]; }
- (NSEnumerator *)objectEnumerator { return _inner.objectEnumerator; }
- (void)addObject:(id)object { [_inner addObject:object]; }
- (void)removeObject:(id)object { [_inner removeObject:object]; }
@end

@interface Rope : NSMutableString @end
@implementation Rope BACKED_BY(NSMutableString)
- (NSUInteger)length { return _inner.length; }
- (unichar)characterAtIndex:(NSUInteger)index { return [_inner characterAtIndex:index]; }
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string {
    [_inner replaceCharactersInRange:range withString:string];
}
@end

@interface Seven : NSNumber @end
@implementation Seven
- (const char *)objCType { return "i"; }
- (void)getValue:(void *)value { *(int *)value = 7; }
@end
// clang-format on

static void subclasses(void) {
    List *list = [List arrayWithObjects:@3, @1, @2, @1, nil];
    list[4] = @0;
    [list removeObject:@1];
    [list sortUsingSelector:@selector(compare:)];
    TEXT(list, "[0|2|3]");
    CHECK(list.class == [List class] && list.hash == (@[ @0, @2, @3 ]).hash);
    TEXT(name_raised(^{
             for (id each in list) [list addObject:each];
         }),
         "NSGenericException");

    Map *map = [Map dictionaryWithDictionary:@{@"a" : @1, @"b" : list}];
    map[@"a"] = nil;
    CHECK([map isEqual:@{@"b" : list}] && [map.description isEqual:@{@"b" : list}.description]);
    [map removeAllObjects];
    CHECK_EQ(map.count, 0);

    Bag *bag = [Bag setWithArray:list];
    [bag intersectSet:[NSSet setWithObjects:@2, @3, @4, nil]];
    TEXT([[bag copy] autorelease], "{2|3}");

    Rope *rope = [Rope stringWithFormat:@"%@ b", @"é"];
    [rope appendFormat:@" %d", 1];
    TEXT([rope.uppercaseString componentsSeparatedByString:@" "], "[É|B|1]");
    CHECK_EQ([@{@"é b 1" : @5}[rope] intValue], 5);
    CHECK([[NSSet setWithObject:@7.0] containsObject:[[Seven new] autorelease]]);
}

int main(void) {
    pools();
    ownership();
    @autoreleasepool {
        subclasses();
    }
}
