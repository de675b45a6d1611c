// +alloc makes an object, and NSObject's -init only hands it back. The first three lines show one
// object in three variables; the last shows a second object.
#import <Foundation/Foundation.h>

@interface Person : NSObject
@end

@implementation Person
@end

int main(int argc, const char *argv[]) {
    @autoreleasepool {
        Person *p1 = [Person alloc];
        Person *p2 = [p1 init];
        Person *p3 = [p1 init];
        Person *p4 = [Person alloc];
        NSLog(@"%@ - %p - %p", p1, p1, &p1);
        NSLog(@"%@ - %p - %p", p2, p2, &p2);
        NSLog(@"%@ - %p - %p", p3, p3, &p3);
        NSLog(@"%@ - %p - %p", p4, p4, &p4);
    }
    return 0;
}
