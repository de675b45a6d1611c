// Exceptions, assertions, and the report on an exception that nothing catches.
#import "support/symbols.h"
#import "text/format.h"

#include <execinfo.h>
#import <objc/objc-exception.h>

NSExceptionName const NSGenericException = @"NSGenericException";
NSExceptionName const NSRangeException = @"NSRangeException";
NSExceptionName const NSInvalidArgumentException = @"NSInvalidArgumentException";
NSExceptionName const NSInternalInconsistencyException = @"NSInternalInconsistencyException";
NSExceptionName const NSMallocException = @"NSMallocException";

enum { stack_limit = 128 };

DECLARE_CLASS(NSException);

static NSUncaughtExceptionHandler *user_handler;

@implementation NSException {
    NSArray<NSNumber *> *_stack; // set once, atomically: threads may throw the same object
}

// Runs at every throw, so that @throw records a stack just as -raise does.
static id record_stack(id thrown) {
    if (!descends_from(thrown, CLASS(NSException))) return thrown;
    NSException *exception = thrown;
    if (__atomic_load_n((void **)&exception->_stack, __ATOMIC_RELAXED)) return thrown;
    void *frames[stack_limit];
    int count = backtrace(frames, stack_limit);
    NSMutableArray *stack = [[NSMutableArray alloc] initWithCapacity:(NSUInteger)count];
    for (int i = 1; i < count; i++) [stack addObject:@((uintptr_t)frames[i])];
    void *unset = NULL;
    if (!__atomic_compare_exchange_n((void **)&exception->_stack, &unset, stack, false,
                                     __ATOMIC_RELEASE, __ATOMIC_RELAXED))
        [stack release];
    return thrown;
}

+ (NSException *)exceptionWithName:(NSExceptionName)name
                            reason:(NSString *)reason
                          userInfo:(NSDictionary *)userInfo {
    return returned([[self alloc] initWithName:name reason:reason userInfo:userInfo]);
}

- (instancetype)initWithName:(NSExceptionName)name
                      reason:(NSString *)reason
                    userInfo:(NSDictionary *)userInfo {
    if (!(self = [super init])) return nil;
    _name = [name copy];
    _reason = [reason copy];
    _userInfo = [userInfo copy];
    return self;
}

- (void)dealloc {
    [_name release];
    [_reason release];
    [_userInfo release];
    [_stack release];
    [super dealloc];
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... {
    va_list arguments;
    va_start(arguments, format);
    [self raise:name format:format arguments:arguments];
    va_end(arguments);
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format arguments:(va_list)arguments {
    NSString *reason = [[[NSString alloc] initWithFormat:format arguments:arguments] autorelease];
    [[self exceptionWithName:name reason:reason userInfo:nil] raise];
}

- (void)raise {
    @throw self;
}

- (NSArray<NSNumber *> *)callStackReturnAddresses {
    NSArray *stack = __atomic_load_n((void **)&_stack, __ATOMIC_ACQUIRE);
    return [NSArray arrayWithArray:stack];
}

- (NSArray<NSString *> *)callStackSymbols {
    NSMutableArray *lines = [NSMutableArray array];
    for (NSNumber *address in self.callStackReturnAddresses)
        [lines addObject:symbols_describe_frame(lines.count, address.unsignedLongValue)];
    return lines;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (NSString *)description {
    return self.reason ?: self.name ?: [super description];
}

@end

NSUncaughtExceptionHandler *NSGetUncaughtExceptionHandler(void) {
    return __atomic_load_n(&user_handler, __ATOMIC_ACQUIRE);
}

void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *handler) {
    __atomic_store_n(&user_handler, handler, __ATOMIC_RELEASE);
}

static void report_uncaught(id thrown) {
    if (!descends_from(thrown, CLASS(NSException))) {
        NSLog(@"*** Terminating app due to uncaught exception of class '%s'",
              object_getClassName(thrown));
        return;
    }
    NSException *exception = thrown;
    NSUncaughtExceptionHandler *handler = NSGetUncaughtExceptionHandler();
    if (handler) handler(exception);
    fflush(stdout); // abort would lose what the program has printed
    NSLog(@"*** Terminating app due to uncaught exception '%@', reason: '%@'\n"
          @"*** First throw call stack:\n(\n\t%@\n)",
          exception.name, exception.reason,
          [exception.callStackSymbols componentsJoinedByString:@"\n\t"]);
    if ([exception.reason containsString:@"unrecognized selector sent to"])
        fputs("If a category in a static archive defines it, link that archive with "
              "-Wl,--whole-archive.\n",
              stderr);
}

void exceptions_start(void) {
    objc_setExceptionPreprocessor(record_stack);
    objc_setUncaughtExceptionHandler(report_uncaught);
}

void _NSAssertionFailed(const char *function, const char *file, int line, NSString *format, ...) {
    SCOPED_BUFFER(reason);
    va_list arguments;
    va_start(arguments, format);
    format_append_list(&reason, format, arguments);
    va_end(arguments);
    NSLog(@"*** Assertion failure in %s, %s:%d", function, file, line);
    raise_exception(NSInternalInconsistencyException, @"%@", string_with_text(reason.text));
}
