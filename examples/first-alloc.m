// A class's first +alloc is a message, which runs +initialize. Later ones take a shortcut, and so
// does NSObject's, since it was initialized on the way. To see the two paths:
//
//     objcore trace examples/first-alloc.m
#import <Foundation/Foundation.h>

@interface Person : NSObject
@end

@implementation Person
+ (void)initialize {
    NSLog(@"+[Person initialize]");
}
@end

int main(int argc, const char *argv[]) {
    @autoreleasepool {
        Person *first = [Person alloc];
        Person *second = [Person alloc];
        NSObject *plain = [NSObject alloc];
        NSLog(@"%@ %@ %@", first, second, plain);
    }
    return 0;
}
