// Sorting by key paths.
#import <Foundation/NSArray.h>
#import <Foundation/NSSet.h>

NS_ASSUME_NONNULL_BEGIN

// A nil key compares the objects themselves. A nil value sorts before any other.
FOUNDATION_PUBLIC
@interface NSSortDescriptor : NSObject <NSCopying>
+ (instancetype)sortDescriptorWithKey:(nullable NSString *)key ascending:(BOOL)ascending;
+ (instancetype)sortDescriptorWithKey:(nullable NSString *)key
                            ascending:(BOOL)ascending
                             selector:(SEL)selector;
+ (instancetype)sortDescriptorWithKey:(nullable NSString *)key
                            ascending:(BOOL)ascending
                           comparator:(NSComparator)comparator;
- (instancetype)initWithKey:(nullable NSString *)key ascending:(BOOL)ascending;
- (instancetype)initWithKey:(nullable NSString *)key
                  ascending:(BOOL)ascending
                   selector:(SEL)selector;
- (instancetype)initWithKey:(nullable NSString *)key
                  ascending:(BOOL)ascending
                 comparator:(NSComparator)comparator;

@property(readonly, copy, nullable) NSString *key;
@property(readonly) BOOL ascending;
- (NSComparisonResult)compareObject:(id)first toObject:(id)second;
@end

@interface NSArray <ObjectType>(NSSortDescriptorSorting)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end

@interface NSMutableArray <ObjectType>(NSSortDescriptorSorting)
- (void)sortUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end

@interface NSSet <ObjectType>(NSSortDescriptorSorting)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end

NS_ASSUME_NONNULL_END
