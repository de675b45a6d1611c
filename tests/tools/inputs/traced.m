// Each argument is one thing to trace.
#include "test.h"
#include <signal.h>
#include <sys/wait.h>

@interface Person : NSObject {
  @public
    id name;
    int age;
}
@end

@implementation Person
- (instancetype)initWithAge:(int)years {
    self = [super init];
    age = years;
    if (years < 0) raise(SIGKILL);
    return self;
}
- (void)greet {
}
@end

@interface Pooled : NSObject
@end

@implementation Pooled
+ (void)load {
}
+ (instancetype)allocWithZone:(struct _NSZone *)zone {
    return [super allocWithZone:zone];
}
@end

@interface Heir : Pooled
@end

@implementation Heir
@end

@interface Thrower : NSObject
@end

@implementation Thrower
- (instancetype)init {
    @throw self;
}
@end

@interface Sleeper : NSObject
@end

@implementation Sleeper
- (instancetype)init {
    sleep(5);
    return [super init];
}
@end

@interface Tree : NSObject {
    Tree *left, *right;
}
@end

@implementation Tree
- (instancetype)initWithDepth:(int)depth {
    if (depth) left = [[Tree alloc] initWithDepth:depth - 1];
    if (depth) right = [[Tree alloc] initWithDepth:depth - 1];
    return self;
}
@end

static void *allocate(void *count) {
    for (long i = 0; i < (long)count; i++) (void)[[Person alloc] init]; // many
    return NULL;
}

static void use_everything(void) {
    @autoreleasepool { // pool
        Person *person = [Person new];
        __weak Person *weak = person;               // weak
        for (int i = 0; i < 3; i++) [person greet]; // greet
        __autoreleasing id later = weak;            // autorelease
        (void)later;
    }
}

int main(int argc, char **argv) {
    if (chosen(argv, "twice")) {
        Person *first = [Person alloc];  // first
        Person *second = [Person alloc]; // second
        first = [first initWithAge:36];  // init
        second = nil;                    // drop
        for (int i = 0; i < 2; i++) (void)[Heir alloc];
    }
    if (chosen(argv, "many")) allocate((void *)atol(argv[2]));
    if (chosen(argv, "everything")) use_everything();
    if (chosen(argv, "threads"))
        for (long i = 1; i <= 200; i++) join_thread(start_thread(allocate, (void *)i));
    if (chosen(argv, "list")) {
        Person *head = nil;
        for (int i = 0; i < 30000; i++) {
            Person *person = [Person alloc];
            person->name = head;
            head = person;
        }
    }
    if (chosen(argv, "tree")) (void)[[Tree alloc] initWithDepth:12];
    if (chosen(argv, "killed")) (void)[[Person alloc] initWithAge:-1]; // fatal
    if (chosen(argv, "slow")) (void)[[Sleeper alloc] init];
    if (chosen(argv, "throw")) {
        @try {
            (void)[[Thrower alloc] init];
        } @catch (id thrown) {
        }
        (void)[Person alloc]; // caught
    }
    if (chosen(argv, "fork")) {
        allocate((void *)(fork() ? 5L : 7L));
        wait(NULL);
    }
    return chosen(argv, "three") ? 3 : 0;
}
