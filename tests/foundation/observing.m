// Key-value observing: the notifying subclass, options, paths, dependent keys and lifetimes.
// runtime: foundation
// arc: yes
#import "support/show.h"

#include "test.h"

@interface Person : NSObject {
    int _secret;
}
@property(copy) NSString *name;
@property(readonly) NSString *greeting;
@property double height;
@property NSRect frame;
@property Person *friend;
@property(nonatomic) int manual;
@end

@implementation Person
+ (NSSet *)keyPathsForValuesAffectingGreeting {
    return [NSSet setWithObject:@"name"];
}
+ (NSSet *)keyPathsForValuesAffectingConfidant {
    return [NSSet setWithObject:@"friend.name"];
}
- (NSString *)confidant {
    return self.friend.name;
}
+ (BOOL)automaticallyNotifiesObserversOfManual {
    return NO;
}
- (NSString *)greeting {
    return [NSString stringWithFormat:@"Hi-%@", self.name];
}
- (void)setManual:(int)manual {
    if (manual == _manual) return;
    [self willChangeValueForKey:@"manual"];
    _manual = manual;
    [self didChangeValueForKey:@"manual"];
}
@end

@interface Watcher : NSObject
@end
@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    note("%s:%s>%s", path.UTF8String, brief(change[NSKeyValueChangeOldKey]).UTF8String,
         brief(change[NSKeyValueChangeNewKey]).UTF8String);
}
@end

static const NSKeyValueObservingOptions both =
    NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;

static void setters(Person *person, Watcher *watcher) {
    NSArray *keys = @[ @"name", @"height", @"frame", @"secret", @"manual" ];
    for (NSString *key in keys)
        [person addObserver:watcher forKeyPath:key options:both context:NULL];
    CHECK_STR(object_getClassName(person), "NSKVONotifying_Person");
    CHECK(person.class == [Person class]);
    person.name = @"Ada";
    person.height = 1.5;
    [person setValue:@2 forKey:@"secret"];
    person.manual = 3;
    person.manual = 3;
    CHECK_NOTES("name:<null>>Ada height:0>1.5 secret:0>2 manual:0>3");
    person.frame = NSMakeRect(1, 2, 3, 4);
    CHECK_NOTES("frame:NSRect: {{0, 0}, {0, 0}}>NSRect: {{1, 2}, {3, 4}}");
    for (NSString *key in keys) [person removeObserver:watcher forKeyPath:key];
    person.name = @"Bo";
    CHECK_NOTES("");
    CHECK(object_getClass(person) == [Person class]);
    CHECK([name_raised(^{
        [person removeObserver:watcher forKeyPath:@"name"];
    }) isEqual:NSRangeException]);
}

static void paths(Person *person, Watcher *watcher) {
    Person *first = [Person new], *second = [Person new];
    second.name = @"C";
    person.friend = first;
    NSKeyValueObservingOptions options = both | NSKeyValueObservingOptionInitial;
    [person addObserver:watcher forKeyPath:@"friend.greeting" options:options context:NULL];
    first.name = @"A";
    CHECK_NOTES("friend.greeting:nil>Hi-(null) friend.greeting:Hi-(null)>Hi-A");
    person.friend = second;
    first.name = @"B";
    second.name = @"D";
    CHECK_NOTES("friend.greeting:Hi-A>Hi-C friend.greeting:Hi-C>Hi-D");
    CHECK(object_getClass(first) == [Person class]);
    [person removeObserver:watcher forKeyPath:@"friend.greeting" context:NULL];
    CHECK(object_getClass(second) == [Person class]);
}

static void lifetimes(Person *survivor, Watcher *watcher) {
    __weak id gone;
    @autoreleasepool {
        Person *person = [Person new];
        Watcher *brief_watcher = [Watcher new];
        person.friend = survivor;
        [person addObserver:watcher forKeyPath:@"friend.name" options:0 context:NULL];
        [survivor addObserver:brief_watcher
                   forKeyPath:@"name"
                      options:NSKeyValueObservingOptionPrior
                      context:NULL];
        survivor.name = @"E";
        CHECK_NOTES("name:nil>nil name:nil>nil friend.name:nil>nil");
        gone = person;
    }
    survivor.name = @"F";
    CHECK(!gone);
    CHECK_NOTES("");
}

// Observers hear newest first, and each change of a nested pair has its own old value.
static void several(Person *person, Watcher *watcher) {
    [person addObserver:watcher forKeyPath:@"manual" options:0 context:NULL];
    [person addObserver:watcher forKeyPath:@"manual" options:both context:(void *)1];
    [person willChangeValueForKey:@"manual"];
    person.manual = 1;
    person.manual = 2;
    [person didChangeValueForKey:@"manual"];
    CHECK_NOTES("manual:0>1 manual:nil>nil manual:1>2 manual:nil>nil manual:0>2 manual:nil>nil");
    [person removeObserver:watcher forKeyPath:@"manual" context:NULL];
    person.manual = 3;
    CHECK_NOTES("manual:2>3");
}

// A key that depends on a path follows that path to each new object.
static void dependent_path(Person *person, Watcher *watcher) {
    Person *first = [Person new], *second = [Person new];
    person.friend = first;
    [person addObserver:watcher forKeyPath:@"confidant" options:both context:NULL];
    first.name = @"A";
    person.friend = second;
    first.name = @"B";
    second.name = @"C";
    CHECK_NOTES("confidant:<null>>A confidant:A><null> confidant:<null>>C");
}

int main(void) {
    @autoreleasepool {
        Watcher *watcher = [Watcher new];
        setters([Person new], watcher);
        paths([Person new], watcher);
        lifetimes([Person new], watcher);
        several([Person new], watcher);
        dependent_path([Person new], watcher);
    }
}
