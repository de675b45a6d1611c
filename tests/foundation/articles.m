// The programs that articles on the runtime print, as they print them.
// runtime: foundation
// arc: yes
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>

static void say(id object) { puts([object description].UTF8String); }

// MARK: Swizzling a class cluster in +load

@implementation NSArray (Counting)
static int last_object_calls;

+ (void)load {
    static dispatch_once_t onceToken;
    dispatch_once(&onceToken, ^{
        method_exchangeImplementations(class_getInstanceMethod(self, @selector(lastObject)),
                                       class_getInstanceMethod(self, @selector(countedLastObject)));
    });
}

- (id)countedLastObject {
    last_object_calls++;
    return [self countedLastObject];
}
@end

// MARK: A model filled from a dictionary, by its list of properties

@interface Model : NSObject
@property(nonatomic, copy) NSString *title;
@property(nonatomic) NSInteger year;
@property(nonatomic) CGFloat price;
@property(nonatomic) BOOL inStock;
@end

@implementation Model
+ (instancetype)modelWithDictionary:(NSDictionary *)dictionary {
    Model *model = [self new];
    unsigned count;
    objc_property_t *properties = class_copyPropertyList(self, &count);
    for (unsigned i = 0; i < count; i++) {
        NSString *key = @(property_getName(properties[i]));
        if (dictionary[key]) [model setValue:dictionary[key] forKey:key];
    }
    free(properties);
    return model;
}

- (double)priceOf:(int)copies {
    return _price * copies;
}
@end

// MARK: Dynamic properties, kept in a dictionary by forwarding

@interface Record : NSObject
@property(nonatomic, copy) NSString *author;
@end

@implementation Record {
    NSMutableDictionary *_values;
}
@dynamic author;

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    BOOL sets = [NSStringFromSelector(selector) hasPrefix:@"set"];
    return [NSMethodSignature signatureWithObjCTypes:sets ? "v@:@" : "@@:"];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    NSString *key = NSStringFromSelector(invocation.selector);
    __unsafe_unretained id value = _values[key];
    if ([key hasPrefix:@"set"]) {
        [invocation getArgument:&value atIndex:2];
        if (!_values) _values = [NSMutableDictionary dictionary];
        _values[[key substringWithRange:NSMakeRange(3, key.length - 4)].lowercaseString] = value;
    } else {
        [invocation setReturnValue:&value];
    }
}
@end

// MARK: A hook that routes a method through -forwardInvocation:

static void hook(Class cls, SEL selector, void (^after)(NSInvocation *)) {
    Method method = class_getInstanceMethod(cls, selector);
    SEL alias = NSSelectorFromString([@"hooked_" stringByAppendingString:@(sel_getName(selector))]);
    class_addMethod(cls, alias, method_setImplementation(method, (IMP)_objc_msgForward),
                    method_getTypeEncoding(method));
    IMP forward = imp_implementationWithBlock(^(id self, NSInvocation *invocation) {
        invocation.selector = alias;
        [invocation invoke];
        after(invocation);
    });
    class_replaceMethod(cls, @selector(forwardInvocation:), forward, "v@:@");
}

// MARK: A proxy that holds its target weakly

@interface WeakProxy : NSProxy
@property(weak) id target;
@end

@implementation WeakProxy
- (id)forwardingTargetForSelector:(SEL)selector {
    return _target;
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [NSObject instanceMethodSignatureForSelector:@selector(init)];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    void *null = NULL;
    [invocation setReturnValue:(void *)&null];
}
@end

int main(void) {
    WeakProxy *proxy = [WeakProxy alloc];
    @autoreleasepool {
        say(@[ @1, @2 ].lastObject);             // expect: 2
        say([[@[ @3 ] mutableCopy] lastObject]); // expect: 3
        say(@(last_object_calls));               // expect: 2

        NS_VALID_UNTIL_END_OF_SCOPE Model *model = [Model modelWithDictionary:@{
            @"title" : @"Tea",
            @"year" : @"1906",
            @"price" : @2.5,
            @"inStock" : @YES
        }];
        say([NSString stringWithFormat:@"%@ %ld %d", model.title, model.year, model.inStock]);
        // expect: Tea 1906 1

        Record *record = [Record new];
        record.author = @"Okakura";
        say(record.author); // expect: Okakura

        hook([Model class], @selector(priceOf:), ^(NSInvocation *invocation) {
            double price;
            [invocation getReturnValue:&price];
            [invocation setReturnValue:&(double){price + 1}];
        });
        proxy.target = model;
        say(@([(Model *)proxy priceOf:4])); // expect: 11
    }
    say(@([(Model *)proxy title] == nil)); // expect: 1
}
