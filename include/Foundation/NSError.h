// A recoverable failure: a domain, a code and details.
#import <Foundation/NSObject.h>

@class NSDictionary<KeyType, ObjectType>;

NS_ASSUME_NONNULL_BEGIN

typedef NSString *NSErrorDomain;
typedef NSString *NSErrorUserInfoKey;

FOUNDATION_API NSErrorDomain const NSCocoaErrorDomain;
FOUNDATION_API NSErrorDomain const NSPOSIXErrorDomain;
FOUNDATION_API NSErrorUserInfoKey const NSLocalizedDescriptionKey;
FOUNDATION_API NSErrorUserInfoKey const NSLocalizedFailureReasonErrorKey;
FOUNDATION_API NSErrorUserInfoKey const NSLocalizedRecoverySuggestionErrorKey;
FOUNDATION_API NSErrorUserInfoKey const NSUnderlyingErrorKey;

FOUNDATION_PUBLIC
@interface NSError : NSObject <NSCopying>
+ (instancetype)errorWithDomain:(NSErrorDomain)domain
                           code:(NSInteger)code
                       userInfo:(nullable NSDictionary<NSErrorUserInfoKey, id> *)userInfo;
- (instancetype)initWithDomain:(NSErrorDomain)domain
                          code:(NSInteger)code
                      userInfo:(nullable NSDictionary<NSErrorUserInfoKey, id> *)userInfo;

@property(readonly, copy) NSErrorDomain domain;
@property(readonly) NSInteger code;
@property(readonly, copy) NSDictionary<NSErrorUserInfoKey, id> *userInfo;
@property(readonly, copy) NSString *localizedDescription;
@property(readonly, copy, nullable) NSString *localizedFailureReason;
@property(readonly, copy, nullable) NSString *localizedRecoverySuggestion;
@end

NS_ASSUME_NONNULL_END
