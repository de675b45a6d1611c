// The object that stands for nil inside collections.
#import <Foundation/NSObject.h>

FOUNDATION_PUBLIC
@interface NSNull : NSObject <NSCopying>
+ (nonnull NSNull *)null;
@end
