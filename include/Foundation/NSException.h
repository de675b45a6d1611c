// Exceptions, the report on an uncaught one, and assertions.
#import <Foundation/NSString.h>

@class NSArray<ObjectType>, NSDictionary<KeyType, ObjectType>, NSNumber;

NS_ASSUME_NONNULL_BEGIN

typedef NSString *NSExceptionName;

FOUNDATION_API NSExceptionName const NSGenericException;
FOUNDATION_API NSExceptionName const NSRangeException;
FOUNDATION_API NSExceptionName const NSInvalidArgumentException;
FOUNDATION_API NSExceptionName const NSInternalInconsistencyException;
FOUNDATION_API NSExceptionName const NSMallocException;

FOUNDATION_PUBLIC
__attribute__((objc_exception))
@interface NSException : NSObject<NSCopying>
+ (NSException *)exceptionWithName:(NSExceptionName)name
                            reason:(nullable NSString *)reason
                          userInfo:(nullable NSDictionary *)userInfo;
- (instancetype)initWithName:(NSExceptionName)name
                      reason:(nullable NSString *)reason
                    userInfo:(nullable NSDictionary *)userInfo;

+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... NS_FORMAT_FUNCTION(2, 3);
+ (void)raise:(NSExceptionName)name
       format:(NSString *)format
    arguments:(va_list)arguments NS_FORMAT_FUNCTION(2, 0);
- (void)raise;

@property(readonly, copy) NSExceptionName name;
@property(readonly, copy, nullable) NSString *reason;
@property(readonly, copy, nullable) NSDictionary *userInfo;

// The stack at the first throw; empty before it.
@property(readonly, copy) NSArray<NSNumber *> *callStackReturnAddresses;
@property(readonly, copy) NSArray<NSString *> *callStackSymbols;
@end

// The handler runs before the report is printed and the process aborts.
typedef void NSUncaughtExceptionHandler(NSException *exception);
FOUNDATION_API NSUncaughtExceptionHandler *_Nullable NSGetUncaughtExceptionHandler(void);
FOUNDATION_API void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *_Nullable handler);

// Logs the place, then raises NSInternalInconsistencyException. For the macros below.
FOUNDATION_API void _NSAssertionFailed(const char *function, const char *file, int line,
                                       NSString *_Nullable format, ...) __attribute__((noreturn));

NS_ASSUME_NONNULL_END

#ifdef NS_BLOCK_ASSERTIONS
#define NSCAssert(condition, ...)                                                                  \
    do {                                                                                           \
    } while (0)
#else
#define NSCAssert(condition, ...)                                                                  \
    do {                                                                                           \
        if (__builtin_expect(!(condition), 0))                                                     \
            _NSAssertionFailed(__PRETTY_FUNCTION__, __FILE__, __LINE__, __VA_ARGS__);              \
    } while (0)
#endif

#define NSAssert NSCAssert
#define NSAssert1 NSCAssert
#define NSAssert2 NSCAssert
#define NSAssert3 NSCAssert
#define NSAssert4 NSCAssert
#define NSAssert5 NSCAssert
#define NSCAssert1 NSCAssert
#define NSCAssert2 NSCAssert
#define NSCAssert3 NSCAssert
#define NSCAssert4 NSCAssert
#define NSCAssert5 NSCAssert
#define NSCParameterAssert(condition)                                                              \
    NSCAssert((condition), @"Invalid parameter not satisfying: %s", #condition)
#define NSParameterAssert NSCParameterAssert

// The spelling of @try and @catch that predates them.
#define NS_DURING @try {
#define NS_HANDLER                                                                                 \
    }                                                                                              \
    @catch (NSException * localException) {
#define NS_ENDHANDLER }
#define NS_VALUERETURN(value, type) return (value)
#define NS_VOIDRETURN return
