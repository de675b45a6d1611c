// Output for Foundation's tests. It uses only what GNUstep Base also has, so that the programs in
// portable/ can be run there too.
#import <Foundation/Foundation.h>
#include <stdio.h>

static inline void show_text(NSString *text) { puts(text.UTF8String); }

// Collections are written on one line, in sorted order where they have none of their own.
static inline NSString *brief(id object) {
    NSMutableArray *parts = [NSMutableArray array];
    BOOL is_dictionary = [object isKindOfClass:[NSDictionary class]];
    BOOL is_array = [object isKindOfClass:[NSArray class]];
    if (!is_array && !is_dictionary && ![object isKindOfClass:[NSSet class]])
        return object ? [object description] : @"nil";
    for (id element in object) {
        NSString *part = brief(element);
        if (is_dictionary)
            part = [part stringByAppendingFormat:@"=%@", brief([object objectForKey:element])];
        [parts addObject:part];
    }
    if (!is_array) [parts sortUsingSelector:@selector(compare:)];
    return [NSString
        stringWithFormat:is_array ? @"[%@]" : @"{%@}", [parts componentsJoinedByString:@"|"]];
}

static inline NSString *name_raised(void (^body)(void)) {
    @try {
        body();
    } @catch (NSException *exception) {
        return exception.name;
    }
    return @"nothing";
}

static inline NSString *reason_raised(void (^body)(void)) {
    @try {
        body();
    } @catch (NSException *exception) {
        return exception.reason;
    }
    return @"nothing";
}

#define SHOW(...) show_text(brief(__VA_ARGS__))
#define SHOW_NUMBER(...) printf("%lld\n", (long long)(__VA_ARGS__))
#define SHOW_FORMAT(...) show_text([NSString stringWithFormat:__VA_ARGS__])
#define SHOW_RAISED(...)                                                                           \
    show_text(name_raised(^{                                                                       \
        __VA_ARGS__;                                                                               \
    }))
#define SHOW_REASON(...)                                                                           \
    show_text(reason_raised(^{                                                                     \
        __VA_ARGS__;                                                                               \
    }))

static inline void show_range(NSRange range) {
    if (range.location == NSNotFound)
        puts("not found");
    else
        printf("%lu+%lu\n", (unsigned long)range.location, (unsigned long)range.length);
}
