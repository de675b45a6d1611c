// Observing properties. As on a Mac, an observed object moves to a subclass, NSKVONotifying_Name,
// that is made at run time and whose setters announce each change.
#import <Foundation/NSKeyValueCoding.h>
#import <Foundation/NSSet.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_OPTIONS(NSUInteger, NSKeyValueObservingOptions) {
    NSKeyValueObservingOptionNew = 1,
    NSKeyValueObservingOptionOld = 2,
    NSKeyValueObservingOptionInitial = 4,
    NSKeyValueObservingOptionPrior = 8,
};

typedef NS_ENUM(NSUInteger, NSKeyValueChange) { NSKeyValueChangeSetting = 1 };

typedef NSString *NSKeyValueChangeKey;
FOUNDATION_API NSKeyValueChangeKey const NSKeyValueChangeKindKey;
FOUNDATION_API NSKeyValueChangeKey const NSKeyValueChangeNewKey;
FOUNDATION_API NSKeyValueChangeKey const NSKeyValueChangeOldKey;
FOUNDATION_API NSKeyValueChangeKey const NSKeyValueChangeNotificationIsPriorKey;

@interface NSObject (NSKeyValueObserving)
// Neither object is retained, and either may be freed without the observer being removed.
- (void)addObserver:(NSObject *)observer
         forKeyPath:(NSString *)keyPath
            options:(NSKeyValueObservingOptions)options
            context:(nullable void *)context;
- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)keyPath;
- (void)removeObserver:(NSObject *)observer
            forKeyPath:(NSString *)keyPath
               context:(nullable void *)context;

// Raises unless overridden.
- (void)observeValueForKeyPath:(nullable NSString *)keyPath
                      ofObject:(nullable id)object
                        change:(nullable NSDictionary<NSKeyValueChangeKey, id> *)change
                       context:(nullable void *)context;

- (void)willChangeValueForKey:(NSString *)key;
- (void)didChangeValueForKey:(NSString *)key;

// These ask +automaticallyNotifiesObserversOfKey and +keyPathsForValuesAffectingKey, if defined.
+ (BOOL)automaticallyNotifiesObserversForKey:(NSString *)key;
+ (NSSet<NSString *> *)keyPathsForValuesAffectingValueForKey:(NSString *)key;
@end

NS_ASSUME_NONNULL_END
