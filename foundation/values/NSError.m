// Errors.
#import "text/format.h"

NSErrorDomain const NSCocoaErrorDomain = @"NSCocoaErrorDomain";
NSErrorDomain const NSPOSIXErrorDomain = @"NSPOSIXErrorDomain";
NSErrorUserInfoKey const NSLocalizedDescriptionKey = @"NSLocalizedDescription";
NSErrorUserInfoKey const NSLocalizedFailureReasonErrorKey = @"NSLocalizedFailureReason";
NSErrorUserInfoKey const NSLocalizedRecoverySuggestionErrorKey = @"NSLocalizedRecoverySuggestion";
NSErrorUserInfoKey const NSUnderlyingErrorKey = @"NSUnderlyingError";

@implementation NSError

+ (instancetype)errorWithDomain:(NSErrorDomain)domain
                           code:(NSInteger)code
                       userInfo:(NSDictionary *)userInfo {
    return returned([[self alloc] initWithDomain:domain code:code userInfo:userInfo]);
}

- (instancetype)initWithDomain:(NSErrorDomain)domain
                          code:(NSInteger)code
                      userInfo:(NSDictionary *)userInfo {
    if (!domain) {
        [self autorelease];
        raise_nil(THIS_CALL, "domain");
    }
    if (!(self = [super init])) return nil;
    _domain = [domain copy];
    _code = code;
    _userInfo = [userInfo ?: @{} copy];
    return self;
}

- (void)dealloc {
    [_domain release];
    [_userInfo release];
    [super dealloc];
}

- (NSString *)localizedDescription {
    NSString *given = self.userInfo[NSLocalizedDescriptionKey];
    NSString *reason = self.localizedFailureReason;
    if (given) return given;
    if (!reason) reason = [NSString stringWithFormat:@"(%@ error %ld.)", self.domain, self.code];
    return [@"The operation couldn’t be completed. " stringByAppendingString:reason];
}

- (NSString *)localizedFailureReason {
    NSString *given = self.userInfo[NSLocalizedFailureReasonErrorKey];
    if (given || ![self.domain isEqualToString:NSPOSIXErrorDomain]) return given;
    return @(strerror_l((int)self.code, c_locale()));
}

- (NSString *)localizedRecoverySuggestion {
    return self.userInfo[NSLocalizedRecoverySuggestionErrorKey];
}

- (NSString *)description {
    NSDictionary *details = self.userInfo;
    NSString *summary = details[NSLocalizedDescriptionKey] ?: self.localizedFailureReason;
    SCOPED_BUFFER(text);
    format_append(&text, @"Error Domain=%@ Code=%ld \"%@\"", self.domain, self.code, summary);
    const char *separator = " UserInfo={";
    for (id key in details) {
        format_append(&text, @"%s%@=%@", separator, key, details[key]);
        separator = ", ";
    }
    if (details.count > 0) buffer_append_literal(&text, "}");
    return string_with_text(text.text);
}

- (BOOL)isEqual:(id)object {
    if (![object isKindOfClass:[NSError class]]) return NO;
    NSError *other = object;
    return self.code == other.code && objects_equal(self.domain, other.domain) &&
           objects_equal(self.userInfo, other.userInfo);
}

- (NSUInteger)hash {
    return self.domain.hash + (NSUInteger)self.code;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

@end
