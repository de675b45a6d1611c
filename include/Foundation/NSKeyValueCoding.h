// Access to properties and instance variables by name.
#import <Foundation/NSArray.h>
#import <Foundation/NSDictionary.h>
#import <Foundation/NSException.h>

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_API NSExceptionName const NSUndefinedKeyException;

// Reading tries -getKey, -key, -isKey, -_getKey and -_key, and writing -setKey: and -_setKey:; both
// then try the instance variables _key, _isKey, key and isKey. Scalars travel as NSNumber and
// structs as NSValue. Arrays and sets apply a key to each element, and take the path operators
// @count, @sum, @avg, @min, @max, @unionOfObjects and @distinctUnionOfObjects.
@interface NSObject (NSKeyValueCoding)
@property(class, readonly) BOOL accessInstanceVariablesDirectly;

- (nullable id)valueForKey:(NSString *)key;
- (void)setValue:(nullable id)value forKey:(NSString *)key;
- (nullable id)valueForKeyPath:(NSString *)keyPath;
- (void)setValue:(nullable id)value forKeyPath:(NSString *)keyPath;
- (NSDictionary<NSString *, id> *)dictionaryWithValuesForKeys:(NSArray<NSString *> *)keys;
- (void)setValuesForKeysWithDictionary:(NSDictionary<NSString *, id> *)values;

// These raise unless overridden.
- (nullable id)valueForUndefinedKey:(NSString *)key;
- (void)setValue:(nullable id)value forUndefinedKey:(NSString *)key;
- (void)setNilValueForKey:(NSString *)key;
@end

NS_ASSUME_NONNULL_END
