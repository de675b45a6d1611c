// Sorting by key paths.
#import "support/support.h"

static NSComparator comparator_for_descriptors(NSArray<NSSortDescriptor *> *descriptors) {
    return [[^(id first, id second) {
        for (NSSortDescriptor *descriptor in descriptors) {
            NSComparisonResult order = [descriptor compareObject:first toObject:second];
            if (order != NSOrderedSame) return order;
        }
        return NSOrderedSame;
    } copy] autorelease];
}

@implementation NSSortDescriptor {
    NSComparator _compare;
}

+ (instancetype)sortDescriptorWithKey:(NSString *)key ascending:(BOOL)ascending {
    return returned([[self alloc] initWithKey:key ascending:ascending]);
}

+ (instancetype)sortDescriptorWithKey:(NSString *)key
                            ascending:(BOOL)ascending
                             selector:(SEL)selector {
    return returned([[self alloc] initWithKey:key ascending:ascending selector:selector]);
}

+ (instancetype)sortDescriptorWithKey:(NSString *)key
                            ascending:(BOOL)ascending
                           comparator:(NSComparator)comparator {
    return returned([[self alloc] initWithKey:key ascending:ascending comparator:comparator]);
}

- (instancetype)init {
    return [self initWithKey:nil ascending:NO];
}

- (instancetype)initWithKey:(NSString *)key ascending:(BOOL)ascending {
    return [self initWithKey:key ascending:ascending selector:@selector(compare:)];
}

- (instancetype)initWithKey:(NSString *)key ascending:(BOOL)ascending selector:(SEL)selector {
    SEL comparison = selector ?: @selector(compare:);
    return [self initWithKey:key
                   ascending:ascending
                  comparator:^(id first, id second) {
                      if (!first || !second) return ORDER(first != nil, second != nil);
                      return SEND(NSComparisonResult, id)(first, comparison, second);
                  }];
}

- (instancetype)initWithKey:(NSString *)key
                  ascending:(BOOL)ascending
                 comparator:(NSComparator)comparator {
    require_argument(THIS_CALL, comparator, "comparator");
    if (!(self = [super init])) return nil;
    _key = [key copy];
    _ascending = ascending;
    _compare = [comparator copy];
    return self;
}

- (void)dealloc {
    [_key release];
    [_compare release];
    [super dealloc];
}

- (NSComparisonResult)compareObject:(id)first toObject:(id)second {
    if (_key) {
        first = [first valueForKeyPath:_key];
        second = [second valueForKeyPath:_key];
    }
    NSComparisonResult order = _compare(first, second);
    return _ascending ? ORDER(order, 0) : ORDER(0, order);
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

@end

@implementation NSArray (NSSortDescriptorSorting)

- (NSArray *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors {
    return [self sortedArrayUsingComparator:comparator_for_descriptors(descriptors)];
}

@end

@implementation NSMutableArray (NSSortDescriptorSorting)

- (void)sortUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors {
    [self sortUsingComparator:comparator_for_descriptors(descriptors)];
}

@end

@implementation NSSet (NSSortDescriptorSorting)

- (NSArray *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors {
    return [self.allObjects sortedArrayUsingDescriptors:descriptors];
}

@end
