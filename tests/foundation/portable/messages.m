// Forwarding, invocations, proxies and key-value coding.
// runtime: foundation
// arc: yes
#import "../support/show.h"
#import <objc/runtime.h>

@interface Person : NSObject {
    int _age;
    NSString *nickname;
    double _isTall;
}
@property(copy) NSString *name;
@property Person *friend;
@property NSRange span;
@property(getter=isActive) BOOL active;
@property float height;
@end

@implementation Person
- (NSString *)greet:(NSString *)whom times:(int)times {
    return [NSString stringWithFormat:@"%@ greets %@ %d times", self.name, whom, times];
}
- (NSRect)grow:(NSRect)rect by:(double)factor {
    return NSMakeRect(0, 0, rect.size.width * factor, rect.size.height * factor);
}
@end

@interface Relay : NSObject
@property id target;
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
    return self.target;
}
@end

@interface Spy : NSProxy
@property id target;
@end
@implementation Spy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [self.target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    if (sel_isEqual(invocation.selector, @selector(greet:times:))) {
        int times;
        [invocation getArgument:&times atIndex:3];
        times *= 10;
        [invocation setArgument:&times atIndex:3];
    }
    [invocation invokeWithTarget:self.target];
}
@end

static void forwarding(Person *ada) {
    Relay *relay = [Relay new];
    relay.target = ada;
    SHOW([(id)relay greet:@"Bo" times:2]); // expect: Ada greets Bo 2 times
    Spy *spy = [Spy alloc];
    spy.target = ada;
    SHOW([(id)spy greet:@"Bo" times:2]); // expect: Ada greets Bo 20 times
    SHOW_NUMBER([(id)spy grow:NSMakeRect(0, 0, 2, 3) by:4].size.height); // expect: 12
    SHOW_NUMBER([spy isProxy] + [spy isKindOfClass:[Person class]]);     // expect: 2
    SHOW_NUMBER([spy respondsToSelector:@selector(name)]);               // expect: 1
    SHOW_RAISED([(id)ada count]);            // expect: NSInvalidArgumentException
    SHOW_RAISED([(id)[Person class] count]); // expect: NSInvalidArgumentException
}

static void invocations(Person *ada) {
    NSMethodSignature *signature = [ada methodSignatureForSelector:@selector(greet:times:)];
    SHOW_NUMBER(signature.numberOfArguments); // expect: 4
    SHOW_FORMAT(@"%c %c", *signature.methodReturnType, *[signature getArgumentTypeAtIndex:3]);
    // expect: @ i
    SHOW_NUMBER(signature.methodReturnLength);               // expect: 8
    SHOW([ada methodSignatureForSelector:@selector(count)]); // expect: nil
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    invocation.selector = @selector(greet:times:);
    [invocation retainArguments];
    @autoreleasepool {
        NSString *whom = [@"someone with a long name" mutableCopy];
        [invocation setArgument:&whom atIndex:2];
        [invocation setArgument:&(int){3} atIndex:3];
    }
    [invocation invokeWithTarget:ada];
    __unsafe_unretained NSString *result;
    [invocation getReturnValue:&result];
    SHOW(result); // expect: Ada greets someone with a long name 3 times
    SHOW_RAISED([invocation setArgument:&(int){3} atIndex:4]);
    // expect: NSInvalidArgumentException
}

static void key_value_coding(Person *ada) {
    ada.friend = [Person new];
    [ada setValue:@"Bo" forKeyPath:@"friend.name"];
    [ada setValuesForKeysWithDictionary:@{@"age" : @36, @"nickname" : @"A", @"tall" : @0.5}];
    [ada setValue:@YES forKey:@"active"];
    [ada setValue:@1.75 forKey:@"height"];
    [ada setValue:[NSValue valueWithRange:NSMakeRange(2, 3)] forKey:@"span"];
    SHOW([ada dictionaryWithValuesForKeys:@[ @"age", @"nickname", @"tall" ]]);
    // expect: {age=36|nickname=A|tall=0.5}
    SHOW([ada dictionaryWithValuesForKeys:@[ @"active", @"height", @"name" ]]);
    // expect: {active=1|height=1.75|name=Ada}
    SHOW([ada valueForKeyPath:@"friend.name.length"]);  // expect: 2
    show_range([[ada valueForKey:@"span"] rangeValue]); // expect: 2+3
    NSArray *people = @[ ada, ada.friend ];
    SHOW([people valueForKey:@"name"]);                                    // expect: [Ada|Bo]
    SHOW([people valueForKeyPath:@"@sum.age"]);                            // expect: 36
    SHOW([people valueForKeyPath:@"@max.name"]);                           // expect: Bo
    SHOW([people valueForKeyPath:@"@unionOfObjects.age"]);                 // expect: [36|0]
    SHOW([@[ ada, ada ] valueForKeyPath:@"@distinctUnionOfObjects.name"]); // expect: [Ada]
    SHOW([@{@"a" : @{@"b" : @1}} valueForKeyPath:@"a.b"]);                 // expect: 1
    SHOW_RAISED([ada valueForKey:@"shoeSize"]);        // expect: NSUnknownKeyException
    SHOW_RAISED([ada setValue:@1 forKey:@"shoeSize"]); // expect: NSUnknownKeyException
    SHOW_RAISED([ada setValue:nil forKey:@"age"]);     // expect: NSInvalidArgumentException
}

int main(void) {
    @autoreleasepool {
        Person *ada = [Person new];
        ada.name = @"Ada";
        forwarding(ada);
        invocations(ada);
        key_value_coding(ada);
    }
}
