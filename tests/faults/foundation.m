// Whichever request for memory fails, Foundation gives right results, raises, or stops with a
// message.
// runtime: foundation
// arc: yes
// requires: native !system-heap
// timeout: 200
#include "inputs/failing.h"

#import <Foundation/Foundation.h>

enum { RAISED = 4, MANY = 40 };

@interface Person : NSObject
@property(copy) NSString *name;
@property int changes;
@end

@implementation Person
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    _changes++;
}
@end

static void use_text(void) {
    NSMutableString *text = [NSMutableString string];
    for (int i = 0; i < MANY; i++) [text appendFormat:@"%@ %d,", @"Straße 你好", i];
    CHECK_EQ([text componentsSeparatedByString:@","].count, MANY + 1);
    CHECK([text.uppercaseString hasPrefix:@"STRASSE 你好 0,"]);
    CHECK_EQ([text.uppercaseString caseInsensitiveCompare:text], NSOrderedSame);
    CHECK([[text stringByReplacingOccurrencesOfString:@"你好" withString:@"é"] hasSuffix:@"é 39,"]);
    CHECK([@(text.UTF8String) isEqual:text]);
    CHECK_EQ([text dataUsingEncoding:NSUTF8StringEncoding].length, strlen(text.UTF8String));
    CHECK_EQ(([NSString stringWithFormat:@"%.900Lf", 1.5L].length), 902);
}

static void use_collections(void) {
    NSMutableArray *array = [NSMutableArray array];
    NSMutableDictionary *squares = [NSMutableDictionary dictionary];
    for (int i = MANY; i > 0; i--) [array addObject:@(i)];
    for (NSNumber *each in array) squares[each] = @(each.intValue * each.intValue);
    CHECK_EQ([[array sortedArrayUsingSelector:@selector(compare:)][0] intValue], 1);
    CHECK_EQ([NSSet setWithArray:squares.allValues].count, MANY);
    CHECK([[squares copy] isEqual:squares]);
    CHECK([@[ squares ].description containsString:@"1600"]);
}

static void use_messages(void) {
    Person *person = [Person new];
    [person addObserver:person
             forKeyPath:@"name"
                options:NSKeyValueObservingOptionNew
                context:NULL];
    [person setValue:@"Ada" forKey:@"name"];
    [person removeObserver:person forKeyPath:@"name"];
    NSInvocation *invocation = [NSInvocation
        invocationWithMethodSignature:[person methodSignatureForSelector:@selector(changes)]];
    invocation.selector = @selector(changes);
    [invocation invokeWithTarget:person];
    int changes;
    [invocation getReturnValue:&changes];
    CHECK_EQ(changes, 1);
}

static int is_clear(const struct ending *ending) {
    return stopped_with(ending, "memory") ||
           (WIFEXITED(ending->status) && WEXITSTATUS(ending->status) == RAISED);
}

static void work(void) {
    @try {
        use_text();
        use_collections();
        use_messages();
    } @catch (NSException *exception) {
        CHECK([exception.name isEqual:NSMallocException]);
        _exit(RAISED);
    }
    finish_work();
}

int main(int argc, char **argv) {
    @autoreleasepool {
        if (chosen(argv, "work")) work();
    }
    fail_each_request(is_clear);
}
