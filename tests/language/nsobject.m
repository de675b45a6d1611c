// NSObject's own methods, on instances and on classes, as messages and as shortcuts.
#include "test.h"

@protocol Marked
@end

@interface Parent : NSObject <Marked>
@end
@implementation Parent
- (id)echo:(id)object {
    return object;
}
- (id)first:(id)first second:(id)second {
    return first ? first : second;
}
- (id)copyWithZone:(struct _NSZone *)zone {
    note("copy");
    return self;
}
- (id)mutableCopyWithZone:(struct _NSZone *)zone {
    note("mutableCopy");
    return self;
}
@end

@interface Child : Parent
@end
@implementation Child
@end

@interface Disguised : NSObject
@end
@implementation Disguised
- (Class)class {
    return [Child class];
}
- (id)self {
    return nil;
}
- (BOOL)respondsToSelector:(SEL)selector {
    return YES;
}
@end

static void instances(id child) {
    Class parent = [Parent class];
    SEL pick = @selector(first:second:);
    CHECK([child self] == child && [child class] == [Child class] && [child superclass] == parent);
    CHECK([child isKindOfClass:parent] && ![child isMemberOfClass:parent] && ![child isProxy]);
    CHECK([child isMemberOfClass:[Child class]] && ![child isKindOfClass:Nil]);
    CHECK([child isEqual:child] && ![child isEqual:parent] && [child hash] == (NSUInteger)child);
    CHECK([child conformsToProtocol:@protocol(Marked)] &&
          [child conformsToProtocol:@protocol(NSObject)]);
    CHECK([child respondsToSelector:pick] && ![child respondsToSelector:@selector(alloc)]);
    CHECK([child performSelector:@selector(self)] == child);
    CHECK([child performSelector:@selector(echo:) withObject:parent] == parent);
    CHECK([child performSelector:pick withObject:nil withObject:parent] == parent);
    CHECK([child methodForSelector:pick] == [Parent instanceMethodForSelector:pick]);
    CHECK([child copy] == child && [child mutableCopy] == child);
    CHECK_NOTES("copy mutableCopy");
    CHECK(![child forwardingTargetForSelector:pick] && ![child description]);
}

static void classes(id child) {
    Class parent = [Parent class], root = [NSObject class];
    CHECK([child self] == child && [child class] == child && [child superclass] == parent);
    CHECK([child isSubclassOfClass:parent] && [child isSubclassOfClass:child]);
    CHECK(![parent isSubclassOfClass:child] && ![root superclass]);
    CHECK([child isKindOfClass:root] && ![child isKindOfClass:child]);
    CHECK([child isKindOfClass:object_getClass(parent)] &&
          [child isMemberOfClass:object_getClass(child)]);
    CHECK([child respondsToSelector:@selector(alloc)] &&
          ![child respondsToSelector:@selector(first:second:)]);
    CHECK([child instancesRespondToSelector:@selector(first:second:)]);
    CHECK([child conformsToProtocol:@protocol(Marked)] &&
          ![root conformsToProtocol:@protocol(Marked)]);
    CHECK([child copy] == child && [child mutableCopy] == child &&
          [child hash] == (NSUInteger)child);
    CHECK([child retainCount] == NSUIntegerMax && [child autorelease] == child);
}

static void shortcuts(id child, id disguised) {
    CHECK(objc_opt_self(child) == child && !objc_opt_self(disguised) && !objc_opt_self(nil));
    CHECK(objc_opt_class(child) == [Child class] && objc_opt_class([Child class]) == [Child class]);
    CHECK(objc_opt_class(disguised) == [Child class] && !objc_opt_class(nil));
    CHECK(objc_opt_isKindOfClass(child, [Parent class]) &&
          !objc_opt_isKindOfClass(nil, [Parent class]));
    CHECK(objc_opt_isKindOfClass(disguised, [Parent class]) &&
          !objc_opt_isKindOfClass(child, [Disguised class]));
    CHECK(objc_opt_respondsToSelector(child, @selector(init)) &&
          !objc_opt_respondsToSelector(child, @selector(none)));
    CHECK(objc_opt_respondsToSelector(disguised, @selector(none)) &&
          !objc_opt_respondsToSelector(nil, @selector(init)));
}

int main(void) {
    id child = [Child new], disguised = [Disguised new];
    instances(child);
    classes([Child class]);
    shortcuts(child, disguised);
    [child release];
    [disguised release];
}
